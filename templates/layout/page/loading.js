// From a saved file to what it would put in the boxes. Nothing here changes them.
import { answersIn, unescaped } from "./answers-file.js";
import { stateFor } from "./boxes.js";
import { ownPieces } from "./code-file.js";
import { isCode } from "./editor.js";

const MOST_BYTES = 2 ** 20;
const SHEET_CODE = /^#? *sheet: *(\S+)/im;

export class Refusal extends Error {}

async function textOf(file) {
  if (file.size > MOST_BYTES) throw new Refusal("is too large to be a saved answers.txt or functions.py");
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding = bytes[0] === 0xff ? "utf-16le" : "utf-8"; // Notepad may have saved it again.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch {
    throw new Refusal("is damaged, or is not plain text");
  }
}

/** `states` has a state for each part that the file fills in. `left` names what it has besides. */
export async function readFile(file, { parts, sheets, starter }) {
  const text = await textOf(file);
  const isPython = /\.py(\.txt)?$/i.test(file.name);
  const fitting = parts.filter((part) => isCode(part) === isPython);
  const code = SHEET_CODE.exec(text)?.[1].toUpperCase();
  if (!code || !fitting.length) throw new Refusal("is not an answers.txt or functions.py for this sheet");
  const labels = new Map(sheets).get(code);
  if (!labels) throw new Refusal(`is for sheet ${code.slice(0, 20)}, and this is sheet ${sheets[0][0]}`);
  const { texts, strays = [] } = isPython
    ? { texts: ownPieces(text, starter, labels[fitting[0].dataset.label]) }
    : answersIn(text);
  const states = new Map();
  const left = strays.map((number) => `line ${number}`);
  for (const [label, given] of texts) {
    if (!given.trim()) continue;
    const part = fitting.find((one) => labels[one.dataset.label] === label);
    if (part && isPython && given === part.querySelector("textarea").defaultValue) continue;
    const state = part && stateFor(part, isPython ? given : unescaped(part, given));
    if (state) states.set(part, state);
    else left.push(label);
  }
  return { states, left };
}
