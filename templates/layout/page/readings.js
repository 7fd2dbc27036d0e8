// Shows under each box how the grader reads what is in it.
import { answerIn, gapsIn, partsIn } from "./boxes.js";
import { element, withCode } from "./elements.js";

const PAUSE = 700; // Milliseconds without a keystroke, after which a half-typed answer is called unreadable.

/** Whether there is anything in it to misread. */
export const isRead = (part) => Boolean(part.dataset.form) && part.dataset.shape !== "code";

/** {state, read_as, message}, where the state is "blank", "half", "ok", "unreadable" or "unchecked". */
export async function readingOf(part, grader) {
  const text = answerIn(part);
  const gaps = gapsIn(part);
  if (gaps) return { state: "half", message: `${gaps} ${gaps === 1 ? "box is" : "boxes are"} still empty.` };
  if (!text) return { state: "blank" };
  if (!isRead(part)) return { state: "ok" };
  if (!grader) return { state: "unchecked" };
  return grader.ask("read", { form: JSON.parse(part.dataset.form), text }).catch(() => ({ state: "unchecked" }));
}

function show(part, { state, read_as, message }, isTyping) {
  const line = part.parentElement.querySelector(".reading");
  part.dataset.state = state;
  if (line) {
    line.replaceChildren(...(read_as ? ["Reads as ", element("samp", {}, read_as)] : withCode(message ?? "")));
    line.classList.toggle("problem", Boolean(message) && !isTyping);
  }
  part.dispatchEvent(new Event("reading", { bubbles: true }));
}

/** The grader loads each kind of answer when it first meets it, which should not wait for a keystroke. */
async function warmUp(parts, grader) {
  for (const { dataset } of parts.filter(isRead)) await grader.ask("read", { form: JSON.parse(dataset.form), text: "" });
}

/** Keeps each part's reading and `data-state` up to date. A part sends the event "reading" when they change. */
export function showReadings(root, grader) {
  for (const part of partsIn(root)) {
    let isAsking = false;
    let pause;

    async function update() {
      if (isAsking) return;
      isAsking = true;
      const text = answerIn(part);
      const reading = await readingOf(part, grader);
      isAsking = false;
      if (text !== answerIn(part)) return update();
      clearTimeout(pause);
      show(part, reading, true);
      if (reading.message) pause = setTimeout(show, PAUSE, part, reading, false);
    }

    part.addEventListener("input", update);
    update();
  }
  if (grader) warmUp(partsIn(root), grader).catch(() => {});
}
