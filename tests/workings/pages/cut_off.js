// What is partly hidden, with no sign or no way to scroll to it. It knows nothing of how the page finds these.
() => {
  const faults = [];
  const SLACK = 2;
  for (const thing of document.querySelectorAll("main :is(table, math, pre, svg text, img, legend, input, textarea)")) {
    if (!thing.checkVisibility()) continue;
    const pieces = [thing, ...thing.querySelectorAll("mi, mn, mo, mtext, code")].map((one) => one.getBoundingClientRect());
    const drawn = pieces.filter((piece) => piece.width);
    let left = Math.min(...drawn.map((piece) => piece.left));
    let right = Math.max(...drawn.map((piece) => piece.right));
    let fault = "";
    for (let box = thing; box && !fault; box = box.parentElement) {
      const isPage = box === document.documentElement;
      if (!isPage && getComputedStyle(box).overflowX === "visible") continue;
      const edges = box.getBoundingClientRect();
      if (left < edges.left - SLACK) fault = "starts out of reach";
      else if (right > edges.right + SLACK) {
        if (!/Scroll/.test(getComputedStyle(box, "::before").content)) fault = "has no sign";
        else if (thing.closest("svg")) fault = "is outside its figure";
        else if (box.tabIndex < 0 && !box.querySelector("input")) fault = "cannot be scrolled by keyboard";
      }
      [left, right] = [edges.left, Math.min(right, edges.right)];
    }
    const question = thing.closest("section")?.querySelector("h2").innerText;
    if (fault) faults.push(`${question}: ${thing.localName} "${thing.textContent.slice(0, 30)}" ${fault}`);
  }
  return faults;
}
