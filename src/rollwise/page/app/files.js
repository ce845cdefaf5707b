// Downloading the app's large files. contents.json lists them, and they lie beside the code's
// folder.

export class DownloadError extends Error {}

const failed = (cause) => {
  throw new DownloadError(cause);
};

async function fetched(address) {
  const response = await fetch(new URL(address, import.meta.url)).catch(failed);
  if (!response.ok) failed(response.url);
  return new Response(await response.blob().catch(failed));
}

export const download = (file) => fetched(`../../${file}`);

export const readJson = async (name) => (await fetched(name)).json();

export const importScript = (name) => import(`./${name}`).catch(failed);

let listed;

/** contents.json: `archives`, `values` and `answers`, each of which maps names to files. */
export async function contents() {
  listed ??= await readJson("contents.json");
  return listed;
}

export async function archive(name) {
  const { body } = await download((await contents()).archives[name]);
  return new Response(body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
