// A key presses whatever has it as `data-key`, unless the marker is typing.

const TYPED_INTO = "input:not([type=checkbox], [type=hidden]), textarea, fieldset input, details form *";

function press(control) {
  if (control.matches("input[type=text]")) return control.focus();
  if (!control.matches("summary")) return control.click();
  control.parentElement.open = true;
  control.parentElement.querySelector("input, textarea").focus();
}

function whileTyping(event, main) {
  const { key, target } = event;
  if (key === "Escape" || (key === "Enter" && target.id === "comment")) {
    target.closest("details")?.removeAttribute("open");
    main.focus();
  } else if (key === "Enter" && target.matches("details :is(textarea, [type=file])") && target.value) {
    if (event.shiftKey) return;
    event.preventDefault();
    target.form.requestSubmit();
  } else if (target.matches("[type=radio], [type=checkbox]") && /^\w$/.test(key)) {
    const choices = [...target.closest("fieldset").querySelectorAll("input")];
    choices.find((choice) => choice.value.toLowerCase().startsWith(key.toLowerCase()))?.click();
  }
}

/** By the key's place, since Shift changes what a digit's key types. */
function tick(event, digit) {
  const box = document.querySelector(`[data-digit="${digit}"]`);
  if (!box) return;
  event.preventDefault();
  if (event.shiftKey) return box.click();
  // On an answer that is marked already, a number alone replaces the old ticks.
  if (!box.form.dataset.isTouched) for (const other of box.form.elements) other.checked = false;
  box.checked = true;
  box.form.requestSubmit();
}

/** Moves what is being read, while the focus stays with the decision or the form. */
function turnPage(event, main) {
  const pane = main.querySelector(".pane");
  if (!pane) return;
  event.preventDefault();
  pane.scrollBy(0, (event.key === "PageUp" ? -0.8 : 0.8) * pane.clientHeight);
}

export function listenForKeys(main, isBusy) {
  main.addEventListener("input", ({ target }) => {
    target.closest("form")?.setAttribute("data-is-touched", "yes");
  });
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    if (key === "PageUp" || key === "PageDown") return turnPage(event, main);
    if (target.matches(TYPED_INTO)) return whileTyping(event, main);
    // A key that is held down, or pressed early, must not mark an answer that nobody has seen.
    if (event.repeat || isBusy()) return;
    if (key === "Enter" && target.matches("a, button, summary")) return;
    if (key.startsWith("Arrow") && target.matches("pre, .cut")) return;
    const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
    if (digit && digit !== "0") return tick(event, digit);
    const wanted = digit ?? (key.length === 1 ? key.toLowerCase() : key);
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === wanted);
    if (!control) return;
    event.preventDefault();
    press(control);
  });
}
