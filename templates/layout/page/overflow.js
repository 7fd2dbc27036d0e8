// Whatever is wider than the page scrolls sideways, says so, and can be reached by keyboard.

const BOXES = ".text, .gallery > div, .cells, .wide, .formula, pre";

function sign(box) {
  const isCut = box.scrollWidth > box.clientWidth + 1;
  box.classList.toggle("cut", isCut);
  if (isCut && !box.querySelector("input:enabled")) box.tabIndex = 0;
  else box.removeAttribute("tabindex");
}

const sizes = new ResizeObserver((entries) => {
  // A sign changes its box's height, which must not happen while sizes are being reported.
  requestAnimationFrame(() => {
    for (const { target } of entries) sign(target);
  });
});

/** Call it again for whatever is added to the page. */
export function signOverflow(root) {
  for (const formula of root.querySelectorAll(':not(.formula) > math[display="block"]')) {
    const box = Object.assign(document.createElement("span"), { className: "formula" });
    formula.replaceWith(box);
    box.append(formula);
  }
  const boxes = [...root.querySelectorAll(BOXES)];
  for (const box of boxes) sizes.observe(box);
  document.fonts.ready.then(() => boxes.forEach(sign));
}
