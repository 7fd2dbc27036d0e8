// answers.txt as the page saves it, and back. This works with no grader, so that nothing typed is ever stuck.
// grader/handin/answers_file.py reads it for marking.
import { answerIn } from "./boxes.js";

const INDENT = "    ";
// Outside prose, a # after a space starts a remark, unless a digit follows or a backslash comes first.
const isProse = (part) => JSON.parse(part.dataset.form ?? "{}").kind === "text";

export function answersText(student, code, parts) {
  const lines = parts.map((part) => {
    const text = answerIn(part).replace(/\r\n|[\n\r\v\f\x85\u2028\u2029]/g, `\n${INDENT}`);
    return `${part.dataset.label}: ${isProse(part) ? text : text.replace(/(\s(?=#(?!\d))|\n\s+)#/g, "$1\\#")}`.trimEnd();
  });
  return [`student: ${student}`, `sheet: ${code}`, "", ...lines, ""].join("\n");
}

/** The text under each label, and the numbers of the lines that belong to none. */
export function answersIn(text) {
  const texts = new Map();
  const strays = [];
  let label = null;
  text.split("\n").forEach((line, index) => {
    const start = /^(\d+[a-z]*):(.*)/.exec(line);
    if (start && !texts.has(start[1])) {
      label = start[1];
      texts.set(label, start[2]);
    } else if (label && (line.startsWith(INDENT) || !line.trim())) {
      texts.set(label, `${texts.get(label)}\n${line.slice(INDENT.length)}`);
    } else {
      label = null;
      if (line.trim() && !/^(#|student:|sheet:)/.test(line)) strays.push(index + 1);
    }
  });
  return { texts, strays };
}

/** What was in a part's box, given its text in the file. */
export const unescaped = (part, text) =>
  (isProse(part) ? text : text.replace(/(\S)[ \t]+#(?!\d).*/g, "$1").replace(/(\s)\\#/g, "$1#")).trim();
