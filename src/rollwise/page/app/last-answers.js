// The engine's last answers for home and for one score pad. They are stored with a stamp of the
// games, and used only while it still matches. A pad takes entries into its outbox meanwhile.

import { finalResult, store } from "./database.js";
import { storedStamp } from "./games.js";

const KEY = "last answers";
/** Another build may answer differently. */
const BUILD = import.meta.url;
/** Milliseconds after the last request until the answers are worked out again. */
const QUIET = 300;

/** The path to ask again for an answer like this one, by its kind. None depends on the time. */
function pathsFor({ method, path }, body) {
  const [address, query] = path.split(/(?=\?)/);
  if (body?.pad && body.scene && !body.over) return { pad: `/tables/${body.id}${query ?? ""}` };
  const isHomes = address === "/kept-rules" || path.startsWith("/tables?first=");
  return method === "GET" && isHomes ? { [address]: path } : {};
}

const kept = async () => finalResult((await store("values")).get(KEY));

export async function lastAnswer(path) {
  const { build, stamp, answers } = (await kept()) ?? {};
  return build === BUILD && path in answers && stamp === (await storedStamp())
    ? answers[path]
    : null;
}

export class LastAnswers {
  #games;
  #keeper;
  #enqueue;
  /** The latest path of each kind, and those of the last visit for the kinds not yet asked. */
  #paths = {};
  #written;
  #timer;

  constructor(games, keeper, enqueue) {
    this.#games = games;
    this.#keeper = keeper;
    this.#enqueue = enqueue;
  }

  /** Hear of each request that the engine has answered. */
  note(request, answer) {
    Object.assign(this.#paths, pathsFor(request, answer?.body));
    clearTimeout(this.#timer);
    // Without these answers the app only opens later, so a failure is ignored.
    this.#timer = setTimeout(() => this.#enqueue(() => this.#write()).catch(() => {}), QUIET);
  }

  async #write() {
    const state = () => JSON.stringify([this.#games.stamp, this.#paths]);
    await this.#keeper.catchUp();
    // Asking for a pad that the browser has cleared would put it back, which is the player's choice.
    if (this.#written === state() || this.#games.cleared.size) return;
    const [stamp, answers] = [this.#games.stamp, {}];
    this.#paths = { ...(await kept())?.paths, ...this.#paths };
    for (const path of Object.values(this.#paths)) {
      const { status, body } = await this.#keeper.handle({ method: "GET", path, body: undefined });
      if (status === 200 && !body.over) answers[path] = { status, body };
    }
    const record = { build: BUILD, stamp, paths: this.#paths, answers };
    await finalResult((await store("values", "readwrite")).put(record, KEY));
    if (stamp === this.#games.stamp) this.#written = state();
  }
}
