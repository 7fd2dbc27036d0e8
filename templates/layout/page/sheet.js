// Keeps what a student types, and saves it as answers.txt.
import { answerIn, partsIn, restore, stateOf } from "./boxes.js";
import { signOverflow } from "./overflow.js";

const { student, sheet } = document.querySelector("main").dataset;
const parts = partsIn(document);
// One item for each part, so that two tabs cannot wipe each other's answers.
const storageKey = (part) => JSON.stringify(["workings", student, sheet, part.dataset.label]);
let remembering = true;
let unsaved = false;

function showProgress() {
  const warning = remembering ? "" : ". This browser will not keep them: save before you close the page.";
  document.getElementById("progress").textContent =
    `${parts.filter(answerIn).length} of ${parts.length} answered${warning}`;
}

function remember(part) {
  unsaved = true;
  try {
    localStorage.setItem(storageKey(part), JSON.stringify(stateOf(part)));
  } catch {
    remembering = false;
  }
  showProgress();
}

function recall() {
  for (const part of parts) {
    try {
      restore(part, JSON.parse(localStorage.getItem(storageKey(part))) ?? []);
    } catch (error) {
      remembering &&= error instanceof SyntaxError;
    }
  }
  showProgress();
}

function save() {
  const answers = parts.map((part) => `${part.dataset.label}: ${answerIn(part).replaceAll("\n", "\n    ")}`.trimEnd());
  const text = [`student: ${student}`, `sheet: ${sheet}`, "", ...answers, ""].join("\n");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.download = "answers.txt";
  link.click();
  unsaved = false;
}

for (const part of parts) part.addEventListener("input", () => remember(part));
document.getElementById("save").addEventListener("click", save);
addEventListener("storage", recall);
addEventListener("beforeunload", (event) => {
  if (unsaved && !remembering) event.preventDefault();
});
recall();
signOverflow(document);
