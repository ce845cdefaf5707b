// Run a Python script under Pyodide: node in_pyodide.mjs SCRIPT RUNTIME WORK
// It sees the two folders as /runtime and /work.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [script, runtime, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide", "pyodide.mjs")));
// A fixed hash seed makes the same source give the same bytes, which spares devices a download.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/runtime", runtime);
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
