// What the browser keeps: scores, and the state of recent questions. Where it keeps nothing, they last for the visit.

const PREFIX = "workings practice ";
const MOST_SITTINGS = 30;
const unkept = new Map();

export const isKept = () => {
  save("trial", null);
  return !unkept.has("trial");
};

export function load(name) {
  if (unkept.has(name)) return structuredClone(unkept.get(name));
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

export function save(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.set(name, value);
  }
}

export function forgetAll() {
  unkept.clear();
  if (!isKept()) return;
  for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) localStorage.removeItem(name);
}

/**
 * A sitting is one variant being worked: {boxes, moves, standing, isSolved}. Boxes and verdicts are one item,
 * which is read afresh for each change, so that every tab shows the same answer beside the same verdict.
 */
function open(exercise, variant, { afresh }) {
  const name = JSON.stringify([exercise, variant]);
  const recent = [name, ...[load("recent") ?? []].flat().filter((other) => other !== name)];
  for (const old of recent.splice(MOST_SITTINGS)) save(old, null);
  save("recent", recent);
  if (afresh) save(name, null);
  const read = () => ({ boxes: {}, moves: [], standing: null, isSolved: false, ...load(name) });
  return { read, change: (changes) => save(name, { ...read(), ...changes }), isAbout: ({ key }) => key === PREFIX + name };
}

// Other sites on the same host share the storage.
const latest = `latest ${location.pathname}`;
export const sittings = { open, latest: () => load(latest), setLatest: (value) => save(latest, value) };
