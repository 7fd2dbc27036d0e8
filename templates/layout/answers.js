// Keeps what a student types, and saves it as answers.txt.
(() => {
  "use strict";
  const { student, sheet } = document.querySelector("main").dataset;
  const parts = [...document.querySelectorAll("fieldset[data-label]")];
  // One item for each part, so that two tabs cannot wipe each other's answers.
  const storageKey = (part) => JSON.stringify(["workings", student, sheet, part.dataset.label]);
  let remembering = true;
  let unsaved = false;

  function showProgress() {
    const warning = remembering ? "" : ". This browser will not keep them: save before you close the page.";
    const text = `${parts.filter(answerIn).length} of ${parts.length} answered${warning}`;
    const progress = document.getElementById("progress");
    if (progress.textContent !== text) progress.textContent = text;
  }

  const property = (field) => (field.type === "radio" ? "checked" : "value");

  function remember(part) {
    unsaved = true;
    try {
      localStorage.setItem(storageKey(part), JSON.stringify(fieldsIn(part).map((field) => field[property(field)])));
    } catch {
      remembering = false;
    }
    showProgress();
  }

  function recall() {
    for (const part of parts) {
      try {
        const values = JSON.parse(localStorage.getItem(storageKey(part))) ?? [];
        fieldsIn(part).forEach((field, index) => {
          if (typeof values[index] === typeof field[property(field)]) field[property(field)] = values[index];
        });
      } catch (error) {
        remembering &&= error instanceof SyntaxError;
      }
    }
    showProgress();
  }

  function save() {
    const answers = parts.map((part) => `${part.dataset.label}: ${answerIn(part)}`.trimEnd());
    const text = [`student: ${student}`, `sheet: ${sheet}`, "", ...answers, ""].join("\n");
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
    link.download = "answers.txt";
    link.click();
    unsaved = false;
  }

  for (const part of parts) {
    part.addEventListener("input", () => remember(part));
    part.querySelector(".clear")?.addEventListener("click", () => {
      fieldsIn(part)[0].focus();
      for (const field of fieldsIn(part)) field.checked = false;
      remember(part);
    });
  }
  document.getElementById("save").addEventListener("click", save);
  addEventListener("storage", recall);
  addEventListener("beforeunload", (event) => {
    if (unsaved && !remembering) event.preventDefault();
  });
  recall();
})();
