// functions.py as an opening, and then a piece for each question. grader/sandbox/starter.py writes their headings.

const HEADING = /^# Question (\d+[a-z]*)[ \t]*\n/m;

export function piecesOf(source) {
  const [opening, ...rest] = source.split(HEADING);
  const pieces = new Map();
  for (let at = 0; at < rest.length; at += 2) {
    pieces.set(rest[at], `${pieces.get(rest[at]) ?? ""}${rest[at + 1].trimEnd()}\n`);
  }
  return { opening, pieces };
}

/** The file, and the line on which each piece starts. */
export function joined(opening, pieces) {
  let source = `${opening.trimEnd()}\n`;
  const firstLines = new Map();
  for (const [label, piece] of pieces) {
    const heading = `\n\n# Question ${label}\n`;
    firstLines.set(label, `${source}${heading}`.split("\n").length);
    if (piece.trim()) source += `${heading}${piece.trimEnd()}\n`;
  }
  return { source, firstLines };
}

/** The pieces of a student's file. What they added above the first heading goes with the first piece. */
export function ownPieces(source, starter, firstLabel) {
  const { opening, pieces } = piecesOf(source);
  const ours = new Set(piecesOf(starter).opening.split("\n").filter(Boolean));
  const isOurs = (line) => ours.has(line) || /^# (sheet|student):/.test(line);
  const added = opening.split("\n").filter((line) => !isOurs(line)).join("\n").trim();
  const [first = firstLabel] = pieces.keys();
  if (added) pieces.set(first, `${`${added}\n\n\n${pieces.get(first) ?? ""}`.trimEnd()}\n`);
  return pieces;
}
