// Where variants, the grader and scores come from. `variant(exercise, id)` gives a new one if there is no such id.
import { element } from "./elements.js";
import { inBrowser, onServer } from "./grader.js";
import { adding } from "./scores.js";
import { forgetAll, load, save } from "./store.js";

async function variantsOf({ name, file }) {
  const packed = () => globalThis.workingsQuestions?.[name];
  if (typeof packed() !== "string") {
    await new Promise((done) => document.head.append(element("script", { src: file, onload: done, onerror: done })));
  }
  if (typeof packed() !== "string") {
    throw new Error(`The file ${file} could not be loaded. Reload this page. If you downloaded a zip, unpack all of it.`);
  }
  const bytes = Uint8Array.from(atob(packed()), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export function onThisSite({ hasChecker, scripts }) {
  return {
    grader: hasChecker ? inBrowser(scripts.slice(0, 1)) : null,

    async variant(exercise, id) {
      const variants = await variantsOf(exercise);
      const known = variants.find((variant) => variant.id === id);
      if (known) return known;
      // In turn, so that none comes again before all the others.
      const turn = (load(`turn ${exercise.name}`) ?? Math.floor(Math.random() * variants.length)) + 1;
      save(`turn ${exercise.name}`, turn);
      return variants[turn % variants.length] ?? variants[0];
    },

    standing: () => ({ ...load("scores"), notices: [] }),
    record: (exercise, credit) => save("scores", adding(load("scores"), exercise, credit)),
    forget: forgetAll,
  };
}

async function post(path, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error("Workings has stopped. Start it again, and reload this page.");
  });
  const reply = await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

export const onThisMachine = () => ({
  grader: onServer("/grader"),
  variant: ({ name }, id) => post("/variant", { exercise: name, id }),
  standing: () => post("/standing"),
  record: ({ name }, credit) => post("/record", { exercise: name, credit }),
});
