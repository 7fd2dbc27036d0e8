// Sends what a student types to be read and marked. Every verdict and solution comes from the server.
(() => {
  "use strict";
  const PAUSE = 200; // Milliseconds after a keystroke until the text is read.
  const parts = [...document.querySelectorAll("form.part")];
  const trouble = document.getElementById("trouble");
  const isOpen = (part) => part.dataset.open === "true";
  const typed = (part) => ({ part: parts.indexOf(part), text: answerIn(part.querySelector("fieldset")) });
  const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
  const pauses = new Map();
  let isSending = false;

  async function post(action, body) {
    const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`${location.pathname}/${action}${location.search}`, request).catch(() => {
      throw new Error("Workings has stopped. Run workings practice --web again.");
    });
    if (response.ok) return response;
    throw new Error(parsed(await response.text()).getElementById("problem")?.textContent ?? response.statusText);
  }

  async function showReading(part) {
    const sent = typed(part);
    const pause = pauses.get(part);
    const reading = await post("read", sent).then((response) => response.json(), (error) => ({ problem: error.message }));
    if (pauses.get(part) !== pause) return; // More was typed, or the answer was checked, in the meantime.
    const meaning = Object.assign(document.createElement("samp"), { textContent: reading.read_as });
    const hasGaps = part.querySelector(".cells") && sent.text && fieldsIn(part).some((field) => !field.value.trim());
    const problem = hasGaps ? "Fill in every box." : reading.problem;
    part.querySelector(".reading").replaceChildren(...(reading.read_as ? ["Reads as ", meaning] : [problem]));
  }

  function stopReading(part) {
    clearTimeout(pauses.get(part));
    pauses.delete(part);
  }

  function lockFinished() {
    for (const part of parts) {
      part.querySelector("fieldset").disabled = !isOpen(part);
      if (!isOpen(part)) stopReading(part);
    }
  }

  function markScrolling() {
    for (const box of document.querySelectorAll('.text, .gallery > div, .cells, .wide, math[display="block"]')) {
      const scrolls = box.classList.toggle("scrolls", box.scrollWidth > box.clientWidth + 2);
      if (scrolls && !box.matches(".cells")) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }

  function update(page) {
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh.innerHTML !== region.innerHTML) region.replaceChildren(...fresh.childNodes);
    }
    for (const part of parts) part.dataset.open = page.getElementById(part.id).dataset.open;
    lockFinished();
  }

  function focusFrom(part) {
    const next = [...parts.slice(parts.indexOf(part)), ...parts].find(isOpen);
    if (!next) {
      const heading = document.getElementById("solved");
      heading.focus({ preventScroll: true });
      (part ?? heading).scrollIntoView({ block: "start" });
    } else if (!next.querySelector("fieldset").contains(document.activeElement)) {
      (next.querySelector(":checked") ?? fieldsIn(next)[0]).focus();
    }
    next?.scrollIntoView({ block: "nearest" });
  }

  async function send(action, part) {
    if (isSending) return; // A double press must not spend the second try.
    isSending = true;
    try {
      const page = parsed(await (await post(action, part ? typed(part) : {})).text());
      trouble.textContent = "";
      // Emptied first, so that the same verdict is shown and announced anew.
      part?.querySelector("[data-live]").replaceChildren();
      part?.querySelector(".reading").replaceChildren();
      update(page);
      focusFrom(part);
    } catch (error) {
      trouble.textContent = error.message;
    } finally {
      isSending = false;
    }
  }

  // Drafts outlive a reload, where the browser allows storage.
  const draftKey = (part) => `${location.pathname} ${part.id}`;
  const state = (field) => (field.type === "radio" ? "checked" : "value");

  function keepDraft(part) {
    try {
      sessionStorage.setItem(draftKey(part), JSON.stringify(fieldsIn(part).map((field) => field[state(field)])));
    } catch {}
  }

  function restoreDraft(part) {
    try {
      const draft = JSON.parse(sessionStorage.getItem(draftKey(part)));
      if (draft) fieldsIn(part).forEach((field, index) => (field[state(field)] = draft[index]));
    } catch {}
  }

  for (const part of parts) {
    restoreDraft(part);
    part.addEventListener("input", ({ target }) => {
      keepDraft(part);
      stopReading(part);
      if (target.type !== "radio") pauses.set(part, setTimeout(showReading, PAUSE, part));
    });
    part.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing || !fieldsIn(part).includes(event.target)) return;
      if (event.target.matches("textarea") && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      const gap = fieldsIn(part).find((field) => !field.value.trim());
      if (gap && gap !== event.target) gap.focus();
      else if (!event.repeat) part.requestSubmit();
    });
    part.addEventListener("submit", (event) => {
      event.preventDefault();
      stopReading(part);
      send("answer", part);
    });
  }
  document.addEventListener("click", ({ target }) => target.id === "give-up" && send("give-up"));
  const topics = document.getElementById("topics");
  topics.scrollTop = (topics.querySelector("[aria-current]")?.offsetTop ?? 0) - topics.clientHeight / 2;
  new ResizeObserver(markScrolling).observe(document.querySelector("main"));
  lockFinished();
})();
