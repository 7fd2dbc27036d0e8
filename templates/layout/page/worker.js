// Starts Python from bundles (workings/support/runtime/bundles.py), then answers each message in turn.

const SITE = "site/";
const request = globalThis.fetch.bind(globalThis);

async function unpacked(bundle) {
  const packed = Uint8Array.fromBase64
    ? new Response(Uint8Array.fromBase64(bundle))
    : await request(`data:;base64,${bundle}`);
  const stream = packed.body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let end = bytes.indexOf("\n".charCodeAt(0)) + 1;
  return JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))).map(([path, size]) => {
    end += size;
    return [path, bytes.subarray(end - size, end)];
  });
}

async function start({ bundles, module }) {
  const files = new Map((await Promise.all(bundles.map(unpacked))).flat());
  const imported = (name) => import(URL.createObjectURL(new Blob([files.get(name)], { type: "text/javascript" })));
  // Pyodide gets its files from here, and so can reach no site.
  globalThis.fetch = async (address) => {
    const file = files.get(String(address).split("/").pop());
    return new Response(file, { status: file ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(imported));
  const python = await loadPyodide({
    indexURL: "file:///",
    createPyodideModule: engine.default,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    fsInit(system, { sitePackages }) {
      for (const [path, content] of files) {
        if (!path.startsWith(SITE)) continue;
        const place = `${sitePackages}/${path.slice(SITE.length)}`;
        system.mkdirTree(place.slice(0, place.lastIndexOf("/")));
        system.writeFile(place, content);
      }
    },
  });
  files.clear();
  return python.pyimport(module).reply;
}

let reply;
self.onmessage = async ({ data }) => {
  try {
    if (!reply) reply = await start(data);
    postMessage(typeof data === "string" ? reply(data) : "{}");
  } catch (error) {
    postMessage(JSON.stringify({ error: String(error) }));
  }
};
