// A student's sheet: it keeps what they type, shows how that is read, and saves and loads the files to hand in.
import { answersText } from "./answers-file.js";
import { answerIn, changed, empty, fieldsIn, gapsIn, partsIn, restore, stateOf } from "./boxes.js";
import { Drafts } from "./drafts.js";
import { attachEditors, isCode } from "./editor.js";
import { counted, download, element } from "./elements.js";
import { inBrowser } from "./grader.js";
import { Refusal, readFile } from "./loading.js";
import { signOverflow } from "./overflow.js";
import { isRead, showReadings } from "./readings.js";

const [ANSWERS, CODE, RECORD] = ["answers.txt", "functions.py", "sheet.json"];
const TROUBLES = { blank: "Not answered", half: "Half filled", unreadable: "Cannot be read" };
const byId = (id) => document.getElementById(id);
const { student, sheet: code } = document.querySelector("main").dataset;
const { earlier, files, checker } = JSON.parse(byId("sheet-data").textContent);
const data = Object.fromEntries([...document.querySelectorAll("[data-file]")].map((file) => [file.dataset.file, file.text]));
const parts = partsIn(document);
const sheets = [[code, Object.fromEntries(parts.map(({ dataset }) => [dataset.label, dataset.label]))], ...earlier];
const drafts = new Drafts(student, sheets);

// A build keeps one checker, two folders above each sheet. A sheet that has left the build looks around itself.
const isInBuild = /\/students\/[^/]+\/[^/]*$/.test(location.pathname);
const scripts = (isInBuild ? ["../../", "../", ""] : ["", "../"]).map((folder) => `${folder}${checker}`);
const starter = files[CODE] ?? "";
const writers = {
  [ANSWERS]: () => answersText(student, code, parts.filter((part) => !isCode(part))),
  [CODE]: attachEditors(document, { starter, data, scripts }),
};
const unsaved = new Set();
let isReading = false;
let isRecalling = false;
let lastSaved = null;

function troubleWith(part) {
  if (!answerIn(part)) return "blank";
  return gapsIn(part) ? "half" : part.dataset.state === "unreadable" ? "unreadable" : "";
}

function showProgress() {
  const troubles = parts.map(troubleWith);
  const toFix = troubles.filter((trouble) => trouble && trouble !== "blank").length;
  const text = [
    `${troubles.filter((trouble) => !trouble).length} of ${parts.length} answered`,
    toFix ? `, ${toFix} to fix` : "",
    drafts.isKeeping ? "" : ". This browser will not keep them: save before you close the page.",
  ].join("");
  if (byId("progress").textContent !== text) byId("progress").textContent = text;
  if (lastSaved) showSaved();
}

const paragraph = (...children) => element("p", {}, ...children);
const button = (text, onclick) => element("button", { type: "button", className: "minor", onclick }, text);

function tell(...children) {
  lastSaved = null;
  byId("notice").replaceChildren(...children);
  byId("notice").parentElement.hidden = !children.length;
}

function linksTo(listed) {
  return listed.flatMap((part) => {
    const onclick = (event) => {
      event.preventDefault();
      part.parentElement.scrollIntoView();
      fieldsIn(part)[0].focus({ preventScroll: true });
    };
    return [" ", element("a", { href: "#", onclick }, part.dataset.label)];
  });
}

function showSaved() {
  const name = lastSaved;
  const lists = Object.entries(TROUBLES).flatMap(([trouble, words]) => {
    const listed = parts.filter((part) => troubleWith(part) === trouble);
    return listed.length ? [paragraph(element("b", {}, `${words}:`), ...linksTo(listed))] : [];
  });
  const others = Object.keys(writers).filter((other) => other !== name && isDue(other));
  const notes = [
    unsaved.has(name) ? `You have changed something since: save ${name} again.` : "",
    ...others.map((other) => `Save ${other} too.`),
    name === ANSWERS && !isReading ? "It has not been checked that your answers can be read." : "",
  ];
  const verdict = lists.length ? "Look at these before you hand it in." : "Every part is answered.";
  const children = [paragraph(`Saved ${name}. ${verdict}`), ...lists, ...notes.filter(Boolean).map((note) => paragraph(note))];
  if (element("div", {}, ...children).textContent !== byId("notice").textContent) tell(...children);
  lastSaved = name;
}

const fileOf = (part) => (isCode(part) ? CODE : ANSWERS);
const isDue = (name) => unsaved.has(name) && parts.some((part) => fileOf(part) === name && answerIn(part));

function save(name) {
  download(name, writers[name]());
  unsaved.delete(name);
  lastSaved = name;
  showSaved();
}

function recall(isForAnotherTab) {
  isRecalling = true;
  for (const part of parts) {
    const before = JSON.stringify(stateOf(part));
    const state = drafts.get(part.dataset.label);
    if (state) restore(part, state);
    else if (isForAnotherTab && drafts.isKeeping) empty(part);
    else if (answerIn(part)) drafts.set(part.dataset.label, stateOf(part)); // Typed before this script arrived.
    if (JSON.stringify(stateOf(part)) !== before) changed(part);
  }
  isRecalling = false;
  showProgress();
}

function put(states) {
  for (const [part, state] of states) {
    restore(part, state);
    changed(part);
  }
}

/** A file fills empty boxes. It replaces an answer only if the student then says so. */
async function load(file) {
  try {
    const { states, left } = await readFile(file, { parts, sheets, starter });
    const same = (state) => JSON.stringify(state.map((value) => value.trim?.() ?? value));
    const clashes = new Map([...states].filter(([part, state]) => answerIn(part) && same(stateOf(part)) !== same(state)));
    put([...states].filter(([part]) => !clashes.has(part)));
    const told = [paragraph(`Loaded ${counted(states.size - clashes.size, "answer")} from ${file.name}.`)];
    if (left.length) {
      const listed = `${left.slice(0, 20).join(", ")}${left.length > 20 ? " and more" : ""}`;
      told.push(paragraph(`Left in the file, since no box here fits or the question has changed: ${listed}.`));
    }
    if (clashes.size) {
      const replace = button("Use the file’s instead", () => {
        put(clashes);
        choice.replaceChildren("The file’s answers are now in", ...linksTo([...clashes.keys()]));
      });
      const choice = paragraph("Kept as you typed them, though the file differs:", ...linksTo([...clashes.keys()]), " ", replace);
      told.push(choice);
    }
    return told;
  } catch (error) {
    if (error instanceof Refusal) return [paragraph(`${file.name} ${error.message}. Nothing was changed.`)];
    throw error;
  }
}

function leave(isForgetting) {
  if (isForgetting) {
    drafts.forget();
    parts.forEach(empty);
    unsaved.clear();
  }
  location.reload();
}

function offerFiles() {
  const names = [...Object.keys(files), ...Object.keys(data)];
  for (const name of names.sort((a, b) => (a === RECORD) - (b === RECORD))) {
    const onclick = (event) => {
      event.preventDefault();
      if (name in writers) save(name);
      else download(name, files[name] ?? Uint8Array.from(atob(data[name]), (byte) => byte.charCodeAt(0)));
    };
    byId("files").append(" ", element("a", { href: "#", onclick }, name));
    if (name === RECORD) byId("files").append(" (needed only by “workings check”)");
  }
  byId("files").hidden = !byId("files").children.length;
}

function startReading() {
  const say = (text) => (byId("checker").textContent = text);
  say("The checker is starting. You can type already.");
  const grader = inBrowser(scripts);
  grader.ready.then(
    () => {
      isReading = true;
      say("Under each box you see how your text is read, not whether it is right.");
    },
    () => say(`To see how your answers are read, keep ${checker} in this page’s folder. Typing and saving work without it.`),
  ).then(showProgress);
  return grader;
}

for (const part of parts) {
  part.addEventListener("input", () => {
    if (!isRecalling) drafts.set(part.dataset.label, stateOf(part));
    unsaved.add(fileOf(part));
    showProgress();
  });
  part.addEventListener("reading", showProgress);
}
for (const saver of document.querySelectorAll("[data-saves]")) saver.onclick = () => save(saver.dataset.saves);
byId("load").onclick = () => byId("chooser").click();
byId("chooser").onchange = async ({ target }) => {
  const told = [];
  for (const file of target.files) told.push(...(await load(file)));
  target.value = "";
  tell(...told);
};
byId("dismiss").onclick = () => tell();
byId("not-you").hidden = byId("keep").hidden = !globalThis.workingsClassPage;
byId("not-you").onclick = byId("forget").onclick = () => byId("leaving").showModal();
byId("keep").onclick = () => leave(false);
byId("wipe").onclick = () => leave(true);
addEventListener("storage", () => recall(true));
addEventListener("beforeunload", (event) => {
  if (unsaved.size && !drafts.isKeeping) event.preventDefault();
});
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.scrollPaddingBottom = `${target.offsetHeight + 40}px`;
}).observe(byId("bar"));

recall(false);
if (drafts.areAllEarlier) {
  tell(paragraph("This sheet has been reissued. Your answers are kept where the question is the same. Look through them, and save again."));
}
offerFiles();
signOverflow(document);
isReading = !parts.some(isRead);
showReadings(document, isReading ? null : startReading());
