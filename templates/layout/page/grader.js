// The one way to ask the Python grader. `grader.ask(request, given)` gives what grader/page/ replies, or throws.
// `grader.ready` settles once it can reply, and fails if it never will.

function unwrapped(reply) {
  if ("error" in reply) throw new Error(reply.error);
  return reply.value;
}

/** The grader behind `address`, which hands the body of a POST to `grader.page.reply`. */
export function onServer(address, headers = {}) {
  async function ask(request, given) {
    const body = JSON.stringify({ request, given });
    const sent = { method: "POST", headers: { "Content-Type": "application/json", ...headers }, body };
    const response = await fetch(address, sent).catch(() => null);
    if (!response?.ok) throw new Error("Workings has stopped, or refused this page. Start it again.");
    return unwrapped(await response.json());
  }
  return { ready: Promise.resolve(), ask };
}

function load(src) {
  return new Promise((done) => {
    document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: done }));
  });
}

async function bundlesOf(names, scripts) {
  const found = () => names.map((name) => globalThis.workingsRuntime?.[name]);
  for (const script of scripts) if (!found().every(Boolean)) await load(script);
  if (!found().every(Boolean)) throw new Error("The checker is missing.");
  return found();
}

/**
 * The grader in a worker. Its bundles are in the page already, or else come from `scripts`, tried in order.
 * `module` is the Python module whose `reply` is asked. `stop()` ends it, even inside an endless loop.
 */
export function inBrowser(scripts = [], { bundles = ["python", "grader"], module = "grader.page" } = {}) {
  const worker = new Worker(import.meta.resolve("./worker.js"), { type: "module" });
  const waiting = [];
  let ending = null;

  function stop(reason = new Error("The checker has stopped.")) {
    ending ??= reason;
    worker.terminate();
    for (const { fail } of waiting.splice(0)) fail(ending);
  }

  function send(message) {
    if (ending) return Promise.reject(ending);
    worker.postMessage(message);
    return new Promise((done, fail) => waiting.push({ done, fail })).then(JSON.parse).then(unwrapped);
  }

  worker.onmessage = ({ data }) => waiting.shift()?.done(data);
  worker.onerror = () => stop();
  const ready = bundlesOf(bundles, scripts).then((found) => send({ bundles: found, module }));
  ready.catch(stop);
  return { ready, stop, ask: (request, given) => ready.then(() => send(JSON.stringify({ request, given }))) };
}
