// Answers that need no engine, so that home, set-up and a score pad do not wait for Python's start.

import { finalResult, store } from "./database.js";
import { contents, download } from "./files.js";
import { lastAnswer } from "./last-answers.js";

/** The lists that the home screen asks for, each with the prefix of its rows' ids. */
const LISTS = { "/tables": "", "/people": "", "/kept-rules": "rules:" };

/** Whether no stored id has this prefix. That is so too if the browser gives no storage. */
async function hasNone(prefix = "") {
  const games = await store("games").catch(() => null);
  const ids = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  return !games || (await finalResult(games.count(ids))) === 0;
}

/** An empty list, an answer that came with the site, or the engine's last one. Null if none. */
export async function withoutEngine(method, path, body) {
  const [address] = path.split("?");
  if (method === "GET" && address in LISTS && (await hasNone(LISTS[address])))
    return { status: 200, body: [] };
  if (method === "GET" && address === "/club" && (await hasNone()))
    return { status: 200, body: { club: null, games: 0, you: null } };
  const file = (await contents()).answers[[method, path, body].join(" ").trim()];
  if (file) return (await download(file)).json();
  return method === "GET" ? lastAnswer(path) : null;
}
