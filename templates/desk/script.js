// The form on which a whole script is entered. It has the student's own boxes, and a box for marks where a person gives them.
import { answerIn, changed, fieldsIn, restore, stateFor, stateOf } from "./boxes.js";

const placesIn = (form) => [...form.querySelectorAll("[data-part]")].filter((place) => place.querySelector("fieldset"));

function oneBox(label, legend, value) {
  const fieldset = document.createElement("fieldset");
  Object.assign(fieldset.dataset, { label, shape: "text" });
  fieldset.append(
    Object.assign(document.createElement("legend"), { className: "hint", textContent: legend }),
    Object.assign(document.createElement("input"), { type: "text", value, ariaLabel: `${legend}, ${label}` }),
  );
  return fieldset;
}

/** Where the part's own boxes cannot hold the text, one plain box takes their place. */
function fill(place, text) {
  const boxes = place.querySelector("fieldset");
  const state = stateFor(boxes, text);
  if (state) restore(boxes, state);
  else boxes.replaceWith(oneBox(place.dataset.part, "What the answer says", text.replaceAll("\n", "; ")));
}

export function prepareScript(root) {
  const form = root.querySelector("#script");
  if (!form) return;
  const parts = JSON.parse(form.dataset.parts);
  for (const place of form.querySelectorAll("[data-part]")) {
    const { outOf, marks, text, dropped } = parts[place.dataset.part];
    if (dropped || outOf) place.querySelector("fieldset")?.remove();
    if (dropped) continue;
    if (outOf) {
      const given = text ? [Object.assign(document.createElement("pre"), { className: "given", textContent: text })] : [];
      place.querySelector(".prompt").after(...given, oneBox(place.dataset.part, `Marks, out of ${outOf}`, marks));
    } else if (text) fill(place, text);
    place.dataset.before = JSON.stringify(stateOf(place.querySelector("fieldset")));
  }
  form.querySelector("fieldset :is(input, textarea)")?.setAttribute("data-focus", "");
  form.addEventListener("input", () => delete form.dataset.isWarned);
  form.addEventListener("keydown", (event) => {
    const place = event.target.closest("[data-part]");
    if (!place || !event.target.matches("input, textarea") || event.shiftKey && event.key === "Enter") return;
    if (event.key === "=" && !answerIn(place.querySelector("fieldset"))) {
      const { key, outOf } = parts[place.dataset.part];
      fill(place, outOf || key);
      changed(place.querySelector("fieldset"));
    } else if (event.key !== "Enter") return;
    event.preventDefault();
    const places = placesIn(form);
    const next = places[places.indexOf(place) + 1];
    (next ? fieldsIn(next)[0] : form.querySelector(".save")).focus();
  });
}

/** What has changed. The first time that blank parts would score nothing, it warns and returns null. */
export function scriptIn(form, warn) {
  const parts = JSON.parse(form.dataset.parts);
  const script = { text: "", answers: {}, awarded: {} };
  const blank = [];
  for (const place of placesIn(form)) {
    const label = place.dataset.part;
    const boxes = place.querySelector("fieldset");
    const { outOf, waits } = parts[label];
    const answer = answerIn(boxes);
    const isChanged = JSON.stringify(stateOf(boxes)) !== place.dataset.before;
    if (isChanged) script[outOf && answer ? "awarded" : "answers"][label] = answer;
    if (!answer && (isChanged || !waits)) blank.push(label);
  }
  if (!blank.length || form.dataset.isWarned) return script;
  form.dataset.isWarned = "yes";
  warn(`Left blank, and so worth nothing: ${blank.join(", ")}. Save again if that is right.`);
  return null;
}
