// Starting Pyodide in a worker, with Rollwise in it. Large libraries come when first needed.

import { archive, contents, importScript, readJson } from "./files.js";

/**
 * Run `action` with `fetch` answering from `files`. Pyodide fetches two files itself, but the site
 * has them only in gzipped archives.
 */
async function withFiles(files, action) {
  const usual = globalThis.fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => {
    const content = files[String(address).split("/").at(-1)];
    return content ? new Response(content, { headers }) : usual(address, options);
  };
  try {
    return await action();
  } finally {
    globalThis.fetch = usual;
  }
}

/** An archive is a line of JSON with each file's name and size, and then the files. */
function unpack(FS, folder, bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

/** The turn's kernels by name, working in Python's own memory. Without them, NumPy does it. */
async function kernelsFor(memory) {
  const code = "kernels" in (await contents()).archives && (await archive("kernels"));
  if (!code || !WebAssembly.validate(code)) return {};
  const { instance } = await WebAssembly.instantiate(code, { env: { __linear_memory: memory } });
  return instance.exports;
}

const NEEDED_AT_START = ["wasm", "stdlib", "core"];

export async function startPython() {
  const [{ loadPyodide }, emscripten, lockFileContents, wasm, stdlib, core] = await Promise.all([
    importScript("pyodide.js"),
    importScript("pyodide.asm.js"),
    readJson("pyodide-lock.json"),
    ...NEEDED_AT_START.map(archive),
  ]);
  // Pyodide would wait for ever on a browser that cannot run it.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError();
  const indexURL = new URL(".", import.meta.url).href;
  let runtime;
  const pyodide = await withFiles({ "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib }, () =>
    loadPyodide({
      indexURL,
      packageBaseUrl: indexURL,
      lockFileContents,
      createPyodideModule: (settings) => (runtime = emscripten.default(settings)),
      env: { ROLLWISE_HOME: "/rollwise" },
    }),
  );
  const [packages] = pyodide.pyimport("site").getsitepackages();
  const install = (files) => unpack(pyodide.FS, packages, new Uint8Array(files));
  install(core);
  const archives = Object.keys((await contents()).archives);
  const absent = new Set(archives.filter((name) => !NEEDED_AT_START.includes(name)));
  return {
    device: pyodide.pyimport("rollwise.offline"),
    values: pyodide.pyimport("rollwise.offline.values"),
    bytes: (buffer) => pyodide.globals.get("bytes")(pyodide.toPy(new Uint8Array(buffer))),
    /** The library whose absence caused an error, if it is one that `load` can fetch. */
    lacking: (error) =>
      [...absent].find((name) => RegExp(`ModuleNotFoundError.*'${name}'`).test(error.message)),
    async load(library) {
      if (!absent.has(library)) return;
      const [files, kernels] = await Promise.all([
        archive(library),
        library === "numpy" ? kernelsFor((await runtime).memory) : {},
      ]);
      if (!absent.delete(library)) return;
      install(files);
      // Python remembers the folder's list of files. `invalidate_caches` would import much more.
      pyodide.pyimport("sys").path_importer_cache.delete(packages);
      pyodide.pyimport(library);
      for (const kernel of Object.entries(kernels)) {
        pyodide.pyimport("rollwise.offline.kernels").use(...kernel);
      }
    },
  };
}
