// Opens one student's entry. documents/class_page.py seals them, and the two must agree.
(() => {
  const { salt, rounds, shared, entries } = JSON.parse(document.getElementById("class").textContent);
  const { opens } = document.querySelector("form").dataset;
  const arrived = new Promise((done) => document.addEventListener("DOMContentLoaded", done));
  const utf8 = (text) => new TextEncoder().encode(text);
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const plainId = (id) => id.normalize("NFKC").toLowerCase().replace(/[\s\p{Cf}]/gu, "");

  async function unsealed(sealed, secret) {
    const bytes = bytesOf(sealed);
    const key = await crypto.subtle.importKey("raw", secret, "AES-GCM", false, ["decrypt"]);
    const packed = await crypto.subtle.decrypt({ name: "AES-GCM", iv: bytes.slice(0, 12) }, key, bytes.slice(12));
    return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
  }

  async function entryOf(id) {
    const { subtle } = crypto;
    const password = await subtle.importKey("raw", utf8(id), "PBKDF2", false, ["deriveBits"]);
    const slow = { name: "PBKDF2", hash: "SHA-256", salt: utf8(salt), iterations: rounds };
    const digest = await subtle.digest("SHA-512", await subtle.deriveBits(slow, password, 256));
    const sealed = entries[hex(digest.slice(32, 44))];
    if (!sealed) return null;
    const text = (piece) => (typeof piece === "string" ? piece : unsealed(shared[piece[0]], bytesOf(piece[1])));
    return (await Promise.all((await unsealed(sealed, digest.slice(0, 32))).map(text))).join("");
  }

  function show(page) {
    globalThis.workingsClassPage = true;
    document.open();
    document.write(page);
    document.close();
    // A restyled page may load a style sheet or script of its own first.
    if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", offerToLeave);
    else offerToLeave();
  }

  function offerToLeave() {
    if (document.getElementById("not-you")) return; // A sheet has its own, which can also forget.
    const button = { className: "minor leave", textContent: "Not you?", onclick: () => location.reload() };
    const place = document.querySelector("header") ?? document.body;
    place.append(Object.assign(document.createElement("button"), button));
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
      const page = id && (await entryOf(id));
      // Replacing the page would stop the rest of it from arriving, and the grader comes last.
      if (page) await arrived.then(() => show(page));
      else message.textContent = `There is no ${opens} for that. Check it, with any leading zeros, or ask your instructor.`;
    } catch {
      message.textContent = "This page is damaged. Download it again.";
    }
  });
})();
