// Getting into a club: by a link, or by starting one.

import { knownPeople, nameButtons } from "../book/known-people.js";
import { call, callAt, failure, hasServer, isOwnMachine, QUICK } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { msg, plural } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { answerButton, closed, openDialog } from "../ui/dialog.js";
import { wideField } from "../ui/fields.js";
import { savingForm } from "../ui/saving-form.js";
import { noteClub } from "./known.js";
import { refreshClub, syncAgain } from "./syncing.js";

const AS_AN_ADDRESS = { inputmode: "url", autocapitalize: "off", spellcheck: "false" };

/** An address as people type it. Without a scheme it is https. */
function addressIn(typed, field, problem) {
  const text = typed.match(/https?:\/\/[^\s<>]+/i)?.[0] ?? `https://${typed}`;
  try {
    return new URL(text);
  } catch {
    throw failure(422, problem, field);
  }
}

/** Resolves to whether the games that are here go to the club, or to null if nobody said. */
async function wantsToShare(/** @type {Api.ClubState} */ { games, club }) {
  if (club || !games) return false;
  const dialog = openDialog(
    msg("Share your games?"),
    h(
      "p",
      plural(
        "This device has {count} game already. Everybody in the club would get it.",
        "This device has {count} games already. Everybody in the club would get them.",
        games,
      ),
    ),
    answerButton("button.main", msg("Share with the club"), "share"),
    answerButton("button", msg("Keep on this device only"), "keep"),
    h("p.caveat", msg("New games are shared either way. You can share the earlier ones later.")),
  );
  const said = await closed(dialog);
  return said ? said === "share" : null;
}

/**
 * Resolves to whether the device is now in the club.
 * @param {{ server: string, id?: string, you: string }} club
 * @param {(token: string) => Promise<Api.ClubView>} getIn
 */
async function enter({ server, id = "", you }, getIn) {
  if (!you) throw failure(422, msg("Say who you are."), "you");
  const { token } = await call("club_token", { server, id });
  const share = await wantsToShare(await call("own_club"));
  if (share === null) return false;
  const view = await getIn(token);
  await call("enter_club", { server, id: view.id, name: view.name, you, share });
  remember("name", you);
  navigator.storage?.persist?.().catch(() => {});
  noteClub(null);
  await refreshClub();
  syncAgain();
  return true;
}

/** A field for your name, with some known names to tap. */
function whoYouAre(you, names) {
  const field = wideField("you", msg("Who are you?"), you ?? recall("name", ""));
  const input = field.node.querySelector("input");
  const offers = nameButtons((name) => {
    input.value = name;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  offers.draw(names, [], names.length);
  return { nodes: [field.node, offers.node], read: () => field.value };
}

/**
 * The form that a link opens. It throws if the link is no good.
 * @param {Api.ClubState} state
 */
export async function joinForm(server, secret, state, onJoined) {
  const { id, name, people } = await callAt(server, "preview_club", { secret }, QUICK);
  const who = whoYouAre(
    state.you,
    people.map((each) => ({ name: each })),
  );

  async function join() {
    const you = who.read();
    const getIn = (token) => callAt(server, "join_club", { secret, you }, { ...QUICK, token });
    if (await enter({ server, id, you }, getIn)) await onJoined();
  }

  const node = h(
    "section.paper",
    h("h2", msg("Join {name}", { name: h("bdi", name) })),
    h("p", msg("The club’s games, people, rules and standings come to this device.")),
    new URL(server).origin !== location.origin && h("p.caveat", new URL(server).host),
    savingForm(who.nodes, msg("Join the club"), join),
  );
  return { id, node };
}

/** @param {Api.ClubState} state */
export function linkForm(state, onJoined) {
  const link = wideField("link", msg("The club’s link"), "", AS_AN_ADDRESS);

  async function open() {
    const problem = msg("That is not a club’s link. Copy the whole of it, and paste it here.");
    const { origin, pathname, hash } = addressIn(link.value, "link", problem);
    const [path, secret] = [pathname.match(/^(.*)\/club\/?$/), hash.match(/^#([\w-]+)/)];
    if (!(path && secret)) throw failure(422, problem, "link");
    const form = await joinForm(origin + path[1], secret[1], state, onJoined);
    fill(node.parentElement, form.node);
  }

  const node = h(
    "section.paper",
    h("h2.eyebrow", msg("Join a club")),
    h("p", msg("Open or scan a member’s link, or paste it here.")),
    savingForm(link.node, msg("Open the link"), open),
  );
  return node;
}

/** @param {Api.ClubState} state */
export async function startForm(state, onJoined) {
  const name = wideField("name", msg("The club’s name"), "");
  const who = whoYouAre(state.you, (await knownPeople()).slice(0, 8));
  const address = !hasServer && wideField("server", msg("Its server’s address"), "", AS_AN_ADDRESS);
  const key = wideField("key", msg("The host’s key"), "", {
    help: msg("Whoever runs the server gives it to you."),
    autocapitalize: "off",
  });
  // On the server's own machine there is no need for a key.
  key.node.hidden = isOwnMachine;

  async function start() {
    const problem = msg("A server’s address looks like https://dice.example.");
    const server = address ? addressIn(address.value, "server", problem).origin : location.origin;
    const request = { name: name.value, you: who.read(), key: key.value };
    if (!request.name) throw failure(422, msg("Give the club a name."), "name");
    const getIn = (token) =>
      callAt(server, "start_club", request, { ...QUICK, token }).catch((error) => {
        key.node.hidden &&= error.field !== "key";
        throw error;
      });
    if (await enter({ server, you: request.you }, getIn)) await onJoined();
  }

  return h(
    "section.paper",
    h("h2.eyebrow", msg("Start a club")),
    savingForm([name.node, who.nodes, address?.node, key.node], msg("Start the club"), start),
  );
}
