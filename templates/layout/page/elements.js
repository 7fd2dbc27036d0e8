// Making elements. Every string is put in as text.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** The grader's messages quote code between backticks. */
export const withCode = (text) =>
  text.split(/`([^`\n]+)`/).map((piece, index) => (index % 2 ? element("code", {}, piece) : piece));

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}
