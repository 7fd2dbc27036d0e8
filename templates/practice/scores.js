// Scores, in the form and by the rules of workings/practice/progress.py.

const RECENT = 20;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const recentIn = (tallies, name) => (Array.isArray(tallies?.[name]?.recent) ? tallies[name].recent : []);

/** Null for what has not been tried. */
export function percent(tallies, name) {
  const recent = recentIn(tallies, name);
  return recent.length ? Math.round((100 * sum(recent)) / recent.length) : null;
}

export function adding(standing, { topic, name }, credit) {
  const added = (tallies, key) => ({
    ...tallies,
    [key]: { parts: (tallies?.[key]?.parts ?? 0) + 1, recent: [...recentIn(tallies, key), credit].slice(-RECENT) },
  });
  return { format: 1, topics: added(standing?.topics, topic), exercises: added(standing?.exercises, name) };
}

function byNeed(names, tallies) {
  const needs = names.map((name) => recentIn(tallies, name)).map((recent) => 1.1 - (sum(recent) + 1) / (recent.length + 2));
  const drawn = Math.random() * sum(needs);
  return names.find((_, index) => sum(needs.slice(0, index + 1)) >= drawn);
}

/** More often from what has gone badly, and not the `last` again where there is a choice. */
export function chosen(exercises, standing, last) {
  const others = exercises.length > 2 ? exercises.filter((each) => each !== last) : exercises;
  const topic = byNeed([...new Set(others.map((each) => each.topic))], standing.topics);
  const name = byNeed(others.filter((each) => each.topic === topic).map((each) => each.name), standing.exercises);
  return others.find((each) => each.name === name);
}
