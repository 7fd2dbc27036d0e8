// The practice page: its address says whether to show the topics or a question.
import { element } from "./elements.js";
import { signOverflow } from "./overflow.js";
import { showQuestion } from "./question.js";
import { chosen } from "./scores.js";
import { onThisMachine, onThisSite } from "./sources.js";
import { isKept, sittings } from "./store.js";
import { address, topicsView } from "./topics.js";

const site = JSON.parse(document.getElementById("site").textContent);
const [view, trail, trouble] = ["view", "trail", "trouble"].map((id) => document.getElementById(id));
const source = site.isServed ? onThisMachine() : onThisSite(site);
const exercises = site.areas
  .flatMap((area) => area.topics)
  .flatMap((topic) => topic.exercises.map((exercise) => ({ ...exercise, topic: topic.name })));
const siteTitle = document.title;
const complain = (error) => (trouble.textContent = error?.message ?? "");
let leaving = new AbortController();
let last = null;

async function standing() {
  const scores = await source.standing();
  const notices = [...scores.notices, ...(isKept() ? [] : ["This browser will not keep your work once you leave."])];
  document.getElementById("notices").replaceChildren(...notices.map((text) => element("p", { className: "rules" }, text)));
  return scores;
}

function show(title, where, ...content) {
  document.title = title;
  trail.replaceChildren(...where);
  view.replaceChildren(...content);
  scrollTo(0, 0);
}

/** `focus` is what the student has narrowed practice to: a topic, an exercise or a mix. */
async function ask(focus, asked, signal) {
  const name = asked.get("question");
  const among = exercises.filter((each) => (focus.topic ?? each.topic) === each.topic && (focus.exercise ?? each.name) === each.name);
  const scores = await standing();
  const exercise = name ? exercises.find((each) => each.name === name) : chosen(among, scores, last);
  if (!exercise) return showTopics("That is not on this site.");
  const variant = await source.variant(exercise, asked.get("variant"));
  if (signal.aborted) return;
  last = exercise;
  const sitting = sittings.open(exercise.name, variant.id, { afresh: variant.id !== asked.get("variant") });
  const here = address({ ...focus, question: exercise.name, variant: variant.id });
  history.replaceState(null, "", here);

  const root = element("div", { className: "practised" });
  const topic = element("a", { href: address({ topic: exercise.topic }) }, exercise.topic);
  show(`${exercise.title} · ${siteTitle}`, [element("a", { href: "#" }, "All topics"), " › ", topic], root);
  showQuestion(root, {
    variant,
    sitting,
    signal,
    complain,
    grader: source.grader,
    scripts: site.scripts,
    next: address(focus),
    again: address({ ...focus, question: exercise.name }),
    count: (credit) => source.record(exercise, credit),
    keep: (isFinished) => sittings.setLatest(isFinished ? null : { here, name: exercise.name }),
  });
  signOverflow(root);
}

async function showTopics(problem) {
  const latest = sittings.latest();
  const unfinished = exercises.find((each) => each.name === latest?.name);
  const scores = await standing();
  show(siteTitle, [], ...topicsView(site.areas, scores, unfinished && { ...unfinished, ...latest }, source.forget));
  trouble.textContent = problem ?? "";
}

async function route() {
  leaving.abort();
  leaving = new AbortController();
  complain(null);
  const asked = new URLSearchParams(location.hash.slice(1));
  const focus = Object.fromEntries([...asked].filter(([name]) => ["topic", "exercise", "mixed"].includes(name)));
  try {
    await (Object.keys(focus).length ? ask(focus, asked, leaving.signal) : showTopics());
  } catch (error) {
    show(siteTitle, [element("a", { href: "#" }, "All topics")]);
    complain(error);
  }
}

// The second half of a double click could land on whatever the first half moved there.
addEventListener("click", (event) => event.detail > 1 && event.target.closest(".actions") && event.preventDefault(), true);
addEventListener("hashchange", route);
route();
