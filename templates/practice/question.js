// One question being worked. The grader says where it stands after the student's moves (grader/page/tries.py).
import { answerIn, changed, fieldsIn, gapsIn, partsIn, restore, stateOf } from "./boxes.js";
import { attachEditors, isCode } from "./editor.js";
import { element, withCode } from "./elements.js";
import { signOverflow } from "./overflow.js";
import { showReadings } from "./readings.js";

const button = (text, className, onclick) => element("button", { type: "button", className, onclick }, text);
const link = (text, className, href) => element("a", { className, href }, text);

function verdict(part, { tone, headline, message, read_as, invitation }) {
  const told = element("p", {}, element("b", { className: "verdict" }, headline), " ", ...withCode(`${message} ${invitation}`));
  const isRead = read_as && part.dataset.shape !== "choice";
  const reading = isRead ? element("p", {}, "Read as ", element("samp", {}, read_as)) : "";
  return element("div", { className: `outcome ${tone}` }, told, reading);
}

function checkOnEnter(part, check) {
  part.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, isComposing, repeat } = event;
    if (key !== "Enter" || isComposing || !fieldsIn(part).includes(target)) return;
    if (target.matches("textarea") && !ctrlKey && !metaKey) return;
    event.preventDefault();
    const gap = gapsIn(part) && fieldsIn(part).find((field) => !field.value.trim());
    if (gap && gap !== target) gap.focus();
    else if (!repeat) check();
  });
}

class Question {
  #queue = Promise.resolve();

  constructor(root, given) {
    Object.assign(this, given);
    root.innerHTML = this.variant.question;
    this.parts = partsIn(root);
    this.ending = element("div", {});
    root.append(this.ending);
    const { advice, starter, data } = this.variant;
    if (advice) root.querySelector(".opening").append(element("p", { className: "hint" }, advice));
    if (starter) attachEditors(root, { starter, data, scripts: this.scripts });
    for (const part of this.parts) this.#equip(part);
    this.#render();
    showReadings(root, this.grader);
    addEventListener("storage", (event) => this.sitting.isAbout(event) && this.#render(), { signal: this.signal });
    const heading = root.querySelector("h2");
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }

  #equip(part) {
    part.addEventListener("input", () => {
      const state = this.sitting.read();
      const boxes = { ...state.boxes, [part.dataset.label]: stateOf(part) };
      if (this.#isOpen(part, state)) this.sitting.change({ boxes });
      this.#tell(part, state);
    });
    if (isCode(part) || !this.grader) return;
    const check = () => this.#move([part], { from: part });
    const letter = part.parentElement.querySelector(":scope > b")?.textContent ?? "";
    const checking = Object.assign(button("Check", "check", check), { ariaLabel: `Check ${letter}`.trim() });
    const reply = element("div", { className: "reply" });
    part.after(reply);
    reply.append(checking, part.parentElement.querySelector(".reading") ?? "");
    reply.after(element("div", { className: "told", role: "status" }));
    checkOnEnter(part, check);
  }

  #isOpen(part, { standing, isSolved }) {
    return isCode(part) || (!isSolved && (standing?.parts[this.parts.indexOf(part)].is_open ?? true));
  }

  /** Checks what `parts` hold now. Moves take turns, and wait for the grader to start. */
  #move(parts, { from, givesUp }) {
    const typed = parts.map((part) => ({ part, text: answerIn(part), boxes: stateOf(part) }));
    const pressed = from?.parentElement.querySelector(".check") ?? this.ending.querySelector("button");
    pressed.classList.add("busy");
    this.#queue = this.#queue
      .then(() => this.#play(typed, givesUp))
      .then(() => this.signal.aborted || this.#moveOn(from), this.complain)
      .finally(() => pressed.classList.remove("busy"));
  }

  async #play(typed, givesUp) {
    const canMark = await (this.grader?.ready.then(() => true, () => false) ?? false);
    if (!canMark && !givesUp) throw new Error("The checker did not start. You can still see the solution.");
    if (!canMark || !this.variant.parts.length) return this.sitting.change({ isSolved: true });
    const before = this.sitting.read();
    const open = typed.filter(({ part }) => this.#isOpen(part, before));
    const moves = [
      ...before.moves,
      ...open.map(({ part, text }) => [this.parts.indexOf(part), text]),
      ...(givesUp ? this.parts.map((_, position) => [position, null]) : []),
    ];
    const standing = await this.grader.ask("practise", { parts: this.variant.parts, moves });
    const now = this.sitting.read();
    if (now.moves.length !== before.moves.length) return this.#play(typed, givesUp); // Another tab was quicker.
    // A finished part shows the answer that was marked, whatever has been typed since.
    for (const { part, boxes } of open) {
      if (!standing.parts[this.parts.indexOf(part)].is_open) now.boxes[part.dataset.label] = boxes;
    }
    const isSolved = standing.parts.every((part) => !part.is_open);
    this.sitting.change({ moves, standing, isSolved, boxes: now.boxes });
    for (const [position, { credit }] of standing.parts.entries()) {
      if (credit !== null && (before.standing?.parts[position].credit ?? null) === null) await this.count(credit);
    }
  }

  #moveOn(from) {
    this.complain(null);
    const wasSolved = this.ending.querySelector("h2");
    this.#render();
    const state = this.sitting.read();
    const next = [...this.parts.slice(this.parts.indexOf(from)), ...this.parts].find((part) => this.#isOpen(part, state));
    if (state.isSolved) {
      if (wasSolved) return;
      this.ending.querySelector("h2").focus({ preventScroll: true });
      (from?.parentElement ?? this.ending).scrollIntoView({ block: "start" });
    } else if (!next.contains(document.activeElement)) {
      (next.querySelector(":checked") ?? fieldsIn(next)[0]).focus();
    }
  }

  #render() {
    const state = this.sitting.read();
    for (const part of this.parts) {
      const before = JSON.stringify(stateOf(part));
      restore(part, state.boxes[part.dataset.label] ?? []);
      part.disabled = !this.#isOpen(part, state);
      if (before !== JSON.stringify(stateOf(part))) changed(part);
      this.#tell(part, state);
    }
    this.keep(state.isSolved);
    if (this.ending.dataset.solved !== String(state.isSolved)) this.#end(state);
  }

  #tell(part, { standing, moves }) {
    const [place, position] = [part.parentElement.querySelector(".told"), this.parts.indexOf(part)];
    const told = standing?.parts[position].told;
    const own = moves.filter(([at]) => at === position);
    // It is made anew for each try, so that the same verdict is announced again.
    if (place && place.dataset.tries !== String(own.length)) place.replaceChildren(told ? verdict(part, told) : "");
    if (place) place.dataset.tries = own.length;
    const tried = own.findLast(([, text]) => text !== null)?.[1];
    place?.firstElementChild?.classList.toggle("stale", !part.disabled && tried !== answerIn(part));
  }

  #end({ isSolved, standing }) {
    const actions = element("p", { className: "actions" });
    this.ending.dataset.solved = isSolved;
    this.ending.innerHTML = isSolved ? this.variant.solution : "";
    this.ending.append(actions);
    if (!isSolved) {
      const giveUp = ({ detail }) => detail > 1 || this.#move(this.parts.filter(answerIn), { givesUp: true });
      return actions.append(button("Show the solution", "minor", giveUp), link("Skip", "button minor", this.next));
    }
    const heading = this.ending.querySelector("h2");
    heading.tabIndex = -1;
    heading.append(element("span", { className: "hint" }, standing?.result ?? ""));
    actions.append(link("Next question", "button", this.next), link("Another like this", "button minor", this.again));
    signOverflow(this.ending);
  }
}

/**
 * `given` has the `variant`, its `sitting`, the `grader` if there is one, and the addresses `next` and `again`.
 * `count` is told each first try's credit, `keep` whether the question is finished, and `complain` any trouble.
 */
export const showQuestion = (root, given) => new Question(root, given);
