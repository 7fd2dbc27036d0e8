// The list of topics, with their scores.
import { counted, element } from "./elements.js";
import { percent } from "./scores.js";

export const address = (asked) => `#${new URLSearchParams(asked)}`;
const score = (share, otherwise) => element("small", {}, share === null ? otherwise : `${share}%`);

function card({ name, exercises }, standing, isOpen) {
  const share = percent(standing.topics, name);
  const meter = element("span", { className: `meter ${share >= 75 ? "strong" : share >= 45 ? "fair" : "weak"}` });
  meter.style.setProperty("--share", `${share ?? 0}%`);
  const items = exercises.map((each) => {
    const own = score(percent(standing.exercises, each.name), "");
    return element("li", {}, element("a", { href: address({ exercise: each.name }) }, each.title, " ", own));
  });
  return element(
    "li",
    {},
    element("a", { href: address({ topic: name }) }, element("b", {}, name), " ", score(share, "new"), meter),
    element("details", { open: isOpen }, element("summary", {}, counted(items.length, "exercise")), element("ul", {}, ...items)),
  );
}

function forgetting(forget) {
  function onclick() {
    if (!confirm("Forget your scores and answers on this browser?")) return;
    forget();
    location.reload();
  }
  const button = element("button", { type: "button", className: "minor", onclick }, "Forget my progress");
  return element("p", { className: "quiet hint" }, "Your scores stay in this browser, and are sent nowhere. ", button);
}

export function topicsView(areas, standing, unfinished, forget) {
  const link = (href, text, isFirst) => element("a", { href, className: isFirst ? "button" : "button minor" }, text);
  const areFew = areas.flatMap((area) => area.topics).length <= 3;
  return [
    element("p", {}, "Choose a topic, or let a mix bring up your weak ones more often. None of this counts for marks."),
    element(
      "p",
      { className: "actions" },
      unfinished ? link(unfinished.here, `Carry on with ${unfinished.title}`, true) : "",
      link(address({ mixed: "yes" }), "Mixed questions", !unfinished),
    ),
    ...areas.flatMap(({ name, topics }) => [
      element("h2", {}, name),
      element("ul", { className: "topics" }, ...topics.map((topic) => card(topic, standing, areFew))),
    ]),
    forget ? forgetting(forget) : "",
  ];
}
