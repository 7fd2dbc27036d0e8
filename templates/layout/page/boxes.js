// The boxes of entry.html.j2, and the text that they stand for. A part is the fieldset that holds its boxes.

export const partsIn = (root) => [...root.querySelectorAll("fieldset[data-label]")];
export const fieldsIn = (element) => [...element.querySelectorAll("input, textarea")];

const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const property = (field) => (isTicked(field) ? "checked" : "value");
const isGrid = (part) => ["vector", "matrix"].includes(part.dataset.shape);
// An editor starts with the function's first lines in it.
const isEmpty = (field) => !field.value.trim() || field.value === field.defaultValue;
const GAP = "?";

/** What the grader is given for a part: "" where nothing is filled in. */
export function answerIn(part) {
  const fields = fieldsIn(part);
  if (isTicked(fields[0])) return fields.flatMap((field) => (field.checked ? [field.value] : [])).join(", ");
  if (fields.every(isEmpty)) return "";
  if (!isGrid(part)) return fields[0].value.trim();
  const rows = [...part.querySelectorAll("tbody tr")].map((row) => `[${fieldsIn(row).map(cellText).join(", ")}]`);
  return part.dataset.shape === "vector" ? rows[0] : `[${rows.join(", ")}]`;
}

function cellText(field) {
  const text = field.value.trim();
  return /[,;]/.test(text) ? `(${text})` : text || GAP;
}

/** How many boxes of a grid that has been started are still empty. */
export const gapsIn = (part) => (isGrid(part) && answerIn(part) ? fieldsIn(part).filter(isEmpty).length : 0);

/** A part's boxes as plain JSON, for `restore`. */
export const stateOf = (part) => fieldsIn(part).map((field) => field[property(field)]);

export function restore(part, state) {
  fieldsIn(part).forEach((field, index) => {
    const name = property(field);
    // Setting an equal value would move the cursor.
    if (typeof state[index] === typeof field[name] && state[index] !== field[name]) field[name] = state[index];
  });
}

export function empty(part) {
  restore(part, fieldsIn(part).map((field) => (isTicked(field) ? false : field.defaultValue)));
}

/** The state whose answer is `text`, or null where the boxes cannot hold it. */
export function stateFor(part, text) {
  const fields = fieldsIn(part);
  if (isTicked(fields[0])) {
    const chosen = (fields[0].type === "checkbox" ? text.split(",") : [text]).map((one) => one.trim().toLowerCase());
    const state = fields.map((field) => chosen.includes(field.value.toLowerCase()));
    return state.filter(Boolean).length === chosen.length ? state : null;
  }
  if (!isGrid(part)) return text.includes("\n") && !fields[0].matches("textarea") ? null : [text];
  const rows = part.dataset.shape === "vector" ? [listed(text)] : listed(text).map(listed);
  const width = fieldsIn(part.querySelector("tbody tr")).length;
  if (rows.length * width !== fields.length || rows.some((row) => row.length !== width)) return null;
  return rows.flat().map((cell) => (cell === GAP ? "" : cell.replace(/^\((.*[,;].*)\)$/, "$1")));
}

/** The items of "[a, b]". */
function listed(text) {
  const items = [""];
  let depth = 0;
  for (const character of /^\[(.*)\]$/s.exec(text)?.[1] ?? "") {
    depth += "([{".includes(character) - ")]}".includes(character);
    if (character === "," && !depth) items.push("");
    else items[items.length - 1] += character;
  }
  return text.startsWith("[") ? items.map((item) => item.trim()) : [];
}

/** Tells whoever listens for "input" that a script has changed a part. */
export const changed = (part) => part.dispatchEvent(new Event("input", { bubbles: true }));

document.addEventListener("click", ({ target }) => {
  const part = target.matches(".clear") && target.closest("fieldset");
  if (!part) return;
  fieldsIn(part)[0].focus();
  empty(part);
  changed(part);
});
