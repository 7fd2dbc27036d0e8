// Opens one student's entry. documents/class_page.py seals them, and the two must agree.
(() => {
  const { salt, rounds, shared, data, entries } = JSON.parse(document.getElementById("class").textContent);
  const { opens } = document.querySelector("form").dataset;
  const arrived = new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  const utf8 = (text) => new TextEncoder().encode(text);
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const plainId = (id) => id.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, "");

  async function entryOf(id) {
    const { subtle } = crypto;
    const password = await subtle.importKey("raw", utf8(id), "PBKDF2", false, ["deriveBits"]);
    const slow = { name: "PBKDF2", hash: "SHA-256", salt: utf8(salt), iterations: rounds };
    const digest = await subtle.digest("SHA-512", await subtle.deriveBits(slow, password, 256));
    const sealed = entries[hex(digest.slice(32, 44))];
    if (!sealed) return null;
    const bytes = bytesOf(sealed);
    const key = await subtle.importKey("raw", digest.slice(0, 32), "AES-GCM", false, ["decrypt"]);
    const packed = await subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, 12) }, key, bytes.slice(12));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  function show({ page, files }) {
    globalThis.workingsClassPage = true;
    document.open();
    document.write(page.map((piece) => (typeof piece === "number" ? shared[piece] : piece)).join(""));
    document.close();
    // A restyled page may load a style sheet or script of its own first.
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", () => offer(files));
    else offer(files);
  }

  function offer(files) {
    const header = document.querySelector("header");
    const add = (line) => (header ? header.after(line) : document.body.prepend(line));
    // Our own sheet has the button and the files already.
    if (document.getElementById("not-you")) return;
    const onclick = () => location.reload();
    add(Object.assign(document.createElement("button"), { className: "minor", textContent: "Not you?", onclick }));
    if (!Object.keys(files).length) return;
    const list = Object.assign(document.createElement("p"), { className: "files", textContent: "Your files:" });
    for (const [name, text] of Object.entries(files)) {
      const href = URL.createObjectURL(new Blob([text ?? bytesOf(data[name])], { type: "application/octet-stream" }));
      list.append(" ", Object.assign(document.createElement("a"), { href, download: name, textContent: name }));
      if (name === "sheet.json") list.append(" (needed only by “workings check”)");
    }
    add(list);
  }

  document.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const message = document.getElementById("message");
    const id = plainId(document.getElementById("id").value);
    if (!crypto.subtle || !window.DecompressionStream) {
      message.textContent = `Your ${opens} cannot be opened here. Download this page and open it in an up-to-date browser.`;
      return;
    }
    message.textContent = "Opening…";
    try {
      const entry = id && (await entryOf(id));
      // Replacing the page would stop the rest of it from arriving, and the grader comes last.
      if (entry) await arrived.then(() => show(entry));
      else message.textContent = `There is no ${opens} for that. Check it, with any leading zeros, or ask your instructor.`;
    } catch {
      message.textContent = "This page is damaged. Download it again.";
    }
  });
})();
