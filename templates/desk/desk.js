// Fetches screens and sends decisions. The server draws everything, and says when a decision is on disk.
import { answerIn, partsIn } from "./boxes.js";
import { onServer } from "./grader.js";
import { listenForKeys } from "./keys.js";
import { signOverflow } from "./overflow.js";
import { showReadings } from "./readings.js";
import { prepareScript, scriptIn } from "./script.js";

const main = document.querySelector("main");
const [said, undo, names] = ["said", "undo", "names"].map((id) => document.getElementById(id));
const grader = onServer("grader");
const done = []; // What can be undone: {made, route}.
let route = "";

const hasNames = () => names.ariaPressed === "true";
const isBusy = () => main.ariaBusy === "true";
const hasUnsavedScript = () => Boolean(main.querySelector("#script[data-is-touched]"));
const mayLeave = () => !hasUnsavedScript() || confirm("This script is not saved. Leave it?");

function say(text, isProblem = false) {
  said.textContent = text;
  said.classList.toggle("problem", isProblem);
}

async function ask(address, options) {
  main.ariaBusy = "true";
  try {
    const response = await fetch(address, options).catch(() => null);
    if (response?.ok) return await response.json();
    const stopped = "The desk has stopped, so that may not have been saved. Start it again, and use its new address.";
    say(response ? await response.text() : stopped, true);
    return null;
  } finally {
    main.ariaBusy = "false";
  }
}

function show(screen, { isNewPlace }) {
  route = screen.route;
  const isElsewhere = isNewPlace && location.hash.slice(1) !== route;
  history[isElsewhere ? "pushState" : "replaceState"](null, "", `#${route}`);
  main.innerHTML = screen.html;
  prepareScript(main);
  showReadings(main, grader);
  signOverflow(main);
  (main.querySelector("[data-focus]") ?? main).focus();
  const label = main.querySelector("[data-current]")?.dataset.current;
  const current = [...main.querySelectorAll("[data-part]")].find((part) => part.dataset.part === label);
  current?.classList.add("current");
  current?.scrollIntoView({ block: "nearest" });
}

async function go(to) {
  if (!mayLeave()) return history.replaceState(null, "", `#${route}`);
  const screen = await ask(`screen?route=${encodeURIComponent(to)}${hasNames() ? "&names" : ""}`);
  if (screen) show(screen, { isNewPlace: false });
}

async function decide(request) {
  const from = route;
  const body = JSON.stringify({ here: route, has_names: hasNames(), ...request });
  const reply = await ask("decide", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  if (!reply) return false;
  if (reply.made?.length) done.push({ made: reply.made, route: from });
  undo.disabled = !done.length;
  if (reply.html) show(reply, { isNewPlace: true });
  say(reply.refused ?? reply.said, Boolean(reply.refused));
  return true;
}

function contentOf(file) {
  return new Promise((resolve, reject) => {
    const onload = ({ target }) => resolve(target.result.split(",")[1] ?? "");
    Object.assign(new FileReader(), { onload, onerror: reject }).readAsDataURL(file);
  });
}

async function requestFrom(form, button) {
  const { item = "", seen = "" } = form.closest("[data-item]")?.dataset ?? {};
  const fields = new FormData(form, button);
  const [boxes] = partsIn(form);
  const [file] = form.querySelector("input[type=file]")?.files ?? [];
  const isStaying = "stay" in form.dataset;
  return {
    action: fields.get("action") ?? form.dataset.action,
    item,
    seen,
    next: (isStaying ? null : form.closest("[data-then]")?.dataset.then) ?? route,
    text: boxes ? answerIn(boxes) : (fields.get("text") ?? ""),
    marks: fields.get("marks") ?? "",
    ids: fields.getAll("ids"),
    comment: document.getElementById("comment")?.value ?? "",
    overrule: document.getElementById("overrule")?.checked ?? isStaying,
    ...(file && { upload: await contentOf(file), upload_name: file.name }),
  };
}

/** Returns a function that puts back what was typed and ticked, after the same item is drawn again. */
function draft() {
  const ticks = () => [...main.querySelectorAll("#rubric input")];
  const ticked = ticks().flatMap((box) => (box.checked ? [box.value] : []));
  const comment = document.getElementById("comment")?.value;
  const at = route;
  return () => {
    if (route !== at || comment === undefined || !at.startsWith("item/")) return;
    for (const box of ticks()) box.checked ||= ticked.includes(box.value);
    document.getElementById("comment").value ||= comment;
  };
}

main.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (isBusy()) return;
  if (form.dataset.route) return go(`${form.dataset.route}?${new URLSearchParams(new FormData(form))}`);
  const script = form.id === "script" ? scriptIn(form, (warning) => say(warning, true)) : {};
  if (!script) return;
  main.ariaBusy = "true";
  const restore = draft();
  await decide({ ...(await requestFrom(form, event.submitter)), ...script });
  restore();
});

main.addEventListener("click", ({ target }) => {
  if (target.closest("#back")) history.back();
  for (const picture of target.closest(".turn")?.closest("figure").querySelectorAll(".picture") ?? []) {
    picture.dataset.turns = (Number(picture.dataset.turns) + 1) % 4;
  }
});

undo.addEventListener("click", async () => {
  if (isBusy() || !mayLeave()) return;
  const last = done.pop();
  if (!(await decide({ action: "undo", ids: last.made, here: last.route, next: last.route }))) done.push(last);
});

names.addEventListener("click", async () => {
  names.ariaPressed = String(!hasNames());
  const restore = draft();
  await go(route);
  restore();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  history.pushState(null, "", link.getAttribute("href"));
  say("");
  go(link.getAttribute("href").slice(1));
});

addEventListener("beforeunload", (event) => hasUnsavedScript() && event.preventDefault());
addEventListener("popstate", () => go(location.hash.slice(1)));
// Colleagues may have got on in the meantime.
addEventListener("focus", () => !(route || isBusy() || main.querySelector("details[open]")) && go(""));
listenForKeys(main, isBusy);
go(location.hash.slice(1));
