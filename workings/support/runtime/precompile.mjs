// Run by fetching.py. Writes the bytecode of each module that a page is sure to import, by its source's path.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./node_modules/pyodide/pyodide.mjs";

const python = await loadPyodide();
for (const wheel of readdirSync("wheels")) {
  python.unpackArchive(new Uint8Array(readFileSync(`wheels/${wheel}`)), "zip", { extractDir: "/site" });
}
const bytecode = python.runPython(`
import sys
sys.path.append("/site")
import base64, dataclasses, decimal, difflib, fractions, importlib.util, json, marshal, pkgutil, random, string
import mpmath, numpy, pydantic

@dataclasses.dataclass
class Kind:
    share: fractions.Fraction

class Record(pydantic.BaseModel):
    kind: Kind = pydantic.Field()

pydantic.TypeAdapter(Kind)

def compiled(module):
    source = module.__spec__.loader.get_data(module.__file__)
    code = compile(source, module.__file__, "exec", dont_inherit=True)
    # The flag 1 says that there is no source to check this against.
    header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + importlib.util.source_hash(source)
    return base64.b64encode(header + marshal.dumps(code)).decode()

json.dumps({
    module.__file__.removeprefix("/site/").rpartition(".zip/")[2]: compiled(module)
    for module in list(sys.modules.values())
    if isinstance(module, type(sys)) and str(getattr(module.__spec__, "origin", "")).endswith(".py")
})
`);
writeFileSync("bytecode.json", bytecode);
