// An editor for each part that asks for code. Together they are functions.py.
import { partsIn } from "./boxes.js";
import { joined, piecesOf } from "./code-file.js";
import { element, withCode } from "./elements.js";
import { inBrowser } from "./grader.js";

const INDENT = "    ";
const LEAST_SECONDS = 6;
const SLOWER = 3; // Than the marker's own Python.

export const isCode = (part) => part.dataset.shape === "code";
const boxOf = (part) => part.querySelector("textarea");

/** Unlike setting the value, this can be undone. */
const insert = (text) => document.execCommand(text ? "insertText" : "delete", false, text);
const lineStart = (box) => box.value.slice(0, box.selectionStart).lastIndexOf("\n") + 1;

function indent(box, isBack) {
  if (!isBack && box.selectionStart === box.selectionEnd) return insert(INDENT);
  const [start, isCursor] = [lineStart(box), box.selectionStart === box.selectionEnd];
  const lines = box.value.slice(start, box.selectionEnd);
  const moved = isBack ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
  if (moved === lines) return;
  box.setSelectionRange(start, box.selectionEnd);
  insert(moved);
  if (!isCursor) box.setSelectionRange(start, start + moved.length);
}

function listenToKeys(box, run) {
  // Tab passes through a box that was only tabbed into, or after Escape, so that the keyboard is never trapped.
  let isEditing = false;
  box.addEventListener("blur", () => (isEditing = false));
  box.addEventListener("pointerup", () => (isEditing = true));
  box.addEventListener("keydown", (event) => {
    const { key, shiftKey, ctrlKey, metaKey, isComposing } = event;
    if (key !== "Tab" && key !== "Shift") isEditing = key !== "Escape";
    const before = box.value.slice(lineStart(box), box.selectionStart);
    if (isComposing) return;
    if (key === "Enter" && (ctrlKey || metaKey)) run();
    else if (key === "Enter") insert(`\n${/^\s*/.exec(before)[0]}${/:\s*$/.test(before) ? INDENT : ""}`);
    else if (key === "Tab" && isEditing) indent(box, shiftKey);
    else if (key === "Backspace" && /^( {4})+$/.test(before) && box.selectionStart === box.selectionEnd) indent(box, true);
    else return;
    event.preventDefault();
  });
}

/** A Python of its own for the student's code, which is started afresh after it has had to be stopped. */
class Python {
  #scripts;
  #worker = null;

  constructor(scripts) {
    this.#scripts = scripts;
  }

  start() {
    this.#worker ??= inBrowser(this.#scripts, { bundles: ["python", "grader", "numpy"], module: "grader.page.examples" });
    return this.#worker;
  }

  stop(message) {
    this.#worker?.stop(new Error(message));
    this.#worker = null;
  }

  async run(given, seconds, onStart) {
    const worker = this.start();
    await worker.ready.catch((error) => {
      throw worker === this.#worker ? new Error("Code cannot be run in this page. You can still save it.") : error;
    });
    onStart();
    const timer = setTimeout(() => this.stop(`Stopped after ${seconds} s. Look for an endless loop.`), seconds * 1000);
    try {
      return await worker.ask("run", given);
    } catch (error) {
      if (worker === this.#worker) this.stop();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}

function report(part, verdict, headline, message = "", printed = "") {
  const lines = message.split("\n").filter(Boolean).map((line) => element("p", {}, ...withCode(line)));
  const output = printed ? [element("p", {}, "It printed:"), element("pre", { tabIndex: 0 }, printed)] : [];
  const verdictLine = element("p", {}, element("b", { className: "verdict" }, headline));
  part.querySelector(".ran").replaceChildren(element("div", { className: `outcome ${verdict}` }, verdictLine, ...lines, ...output));
}

/**
 * `starter` is functions.py as it is handed out, `data` has the files that it may read, in base 64 by name, and
 * `scripts` are as for `inBrowser`. Call this before any draft is restored. Returns a function that gives the file.
 */
export function attachEditors(root, { starter, data = {}, scripts = [] }) {
  const parts = partsIn(root).filter(isCode);
  const { opening, pieces } = piecesOf(starter);
  const file = () => joined(opening, parts.map((part) => [part.dataset.label, boxOf(part).value]));
  const python = new Python(scripts);
  let running = null;

  function numberLines() {
    const { firstLines } = file();
    for (const part of parts) {
      const box = boxOf(part);
      box.rows = Math.max(box.value.split("\n").length + 1, 6);
      const numbers = Array.from({ length: box.rows - 1 }, (_, index) => firstLines.get(part.dataset.label) + index);
      part.querySelector(".lines").textContent = numbers.join("\n");
    }
  }

  async function run(part) {
    const wasRunning = running;
    if (running) python.stop("Stopped.");
    if (wasRunning === part) return;
    running = part;
    const button = part.querySelector(".run");
    const form = JSON.parse(part.dataset.form);
    const seconds = Math.max(LEAST_SECONDS, Math.ceil(SLOWER * (form.seconds ?? 0)));
    button.textContent = "Stop";
    report(part, "unmarked", "Starting Python…");
    try {
      const given = { form, source: file().source, data };
      const ran = await python.run(given, seconds, () => report(part, "unmarked", "Running…"));
      report(part, ran.verdict, ran.headline, ran.message, ran.printed);
    } catch (error) {
      report(part, "unmarked", error.message);
    }
    button.textContent = "Run the examples";
    if (running === part) running = null;
  }

  for (const part of parts) {
    boxOf(part).defaultValue = pieces.get(part.dataset.label) ?? "";
    listenToKeys(boxOf(part), () => run(part));
    part.addEventListener("beforeinput", () => python.start(), { once: true });
    part.addEventListener("input", () => {
      numberLines();
      // A result that stays would seem to be about the new code.
      part.querySelector(".ran > *")?.classList.add("stale");
    });
    part.querySelector(".run").addEventListener("click", () => run(part));
  }
  numberLines();
  return () => file().source;
}
