// Moving between screens without reloading. A screen is a module in screens/ whose default export
// takes { params, query, preloaded, signal } and gives { title, bar, content, shown }. One that
// works without a connection also gives `resume()`, which is the `preloaded` to come back with.

import { bar } from "../ui/bar.js";
import { homeLink } from "../ui/phrases.js";
import { failure, isOut, isReachable, onDevice, waitForServer } from "./api.js";
import { fill, h, stylesLoaded } from "./dom.js";
import { joined, msg } from "./messages.js";
import { toast } from "./notices.js";
import { nextVisit } from "./visit.js";

const SLOW = 400;
/** The screens that tell of all the games, and hold nothing that was typed. */
const LISTS_GAMES = /^\/(history|stats|train.*)?$/;
let routes;
let isFirst = true;
/** Shows the last screen again, if that one works without a connection. */
let retreat;
/** A browser does not ask again for a module that it failed to fetch. */
let lacksModule = false;

export function setTitle(title) {
  document.title = joined([title, "Rollwise"], " · ");
}

/** A static host has only one page, so there an address such as "/history" follows a "#". */
const inBrowser = (address) => (onDevice ? `#${address}` : address);

/** The address of the screen that is shown, as a URL. */
export const here = () =>
  new URL(
    onDevice ? location.origin + (location.hash.match(/^#(\/.*)/)?.[1] ?? "/") : location.href,
  );

/** The link that opens an address from anywhere. */
export const linkTo = (address) => new URL(inBrowser(address), location.href).href;

/** Change the address, and leave the screen as it is. */
export const replaceAddress = (address) => history.replaceState(null, "", inBrowser(address));

/**
 * Go to an address. `preloaded` is passed to the next screen, and saves it a request.
 * @param {string} address
 * @param {{ preloaded?: unknown, replace?: boolean }} options
 */
export function navigate(address, { preloaded, replace } = {}) {
  // A screen that gives its place to another, as a deleted pad does, is not gone back to.
  if (replace && !preloaded) retreat = null;
  history[replace ? "replaceState" : "pushState"](null, "", inBrowser(address));
  return show(preloaded);
}

/** @param {Page.Failure} error */
const errorScreen = (error) => ({
  title: error.status === 404 ? msg("Not found") : msg("Not now"),
  content: h(".page.empty", h("p", error.message), homeLink()),
});

/** @returns {Promise<Page.Screen | undefined>} */
async function build(signal, preloaded) {
  const { pathname, searchParams: query } = here();
  const path = pathname.replace(/(.)\/$/, "$1");
  try {
    const [pattern, name] = routes.find(([each]) => each.test(path)) ?? [];
    if (!name) throw failure(404, msg("There is nothing at this address."));
    const { default: screen } = await import(`../screens/${name}.js`);
    return await screen({ params: path.match(pattern).slice(1), query, preloaded, signal });
  } catch (error) {
    if (error.status) return errorScreen(error);
    if (error.status !== 0 && !lacksModule && (await isReachable())) throw error;
    lacksModule = true;
    await waitForServer();
    if (!signal.aborted) location.reload();
  }
}

const retreatTo = (address, resume) => () => {
  toast(msg("Cannot reach the server. Try again in a moment."));
  // A moment later, since the request that met the outage is still being dealt with.
  setTimeout(() => navigate(address, { preloaded: resume(), replace: true }));
};

async function show(preloaded) {
  const onOutage = preloaded ? null : retreat;
  if (onOutage && isOut()) return onOutage();
  const first = isFirst;
  isFirst = false;
  const signal = nextVisit();
  const main = document.getElementById("screen");
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const waiting = h(".page.empty", h("p.working", { role: "status" }, msg("Working it out…")));
  const slow = setTimeout(() => signal.aborted || fill(main, waiting), SLOW);
  if (onOutage) addEventListener("outage", onOutage, { signal });
  const screen = await build(signal, preloaded).finally(() => clearTimeout(slow));
  await stylesLoaded();
  if (signal.aborted || !screen) return;
  removeEventListener("outage", onOutage);
  retreat = screen.resume && retreatTo(here().pathname, screen.resume);
  setTitle(screen.title);
  fill(document.getElementById("bar"), screen.bar ?? bar({ title: screen.title }));
  fill(main, screen.content);
  scrollTo(0, 0);
  if (!first) document.querySelector("h1").focus();
  screen.shown?.();
}

export function startRouter(given) {
  routes = given;
  addEventListener("popstate", () => show());
  // After every other listener, each of which forgets what it has in the old language.
  addEventListener("language", () => setTimeout(show));
  addEventListener("games-replaced", () => LISTS_GAMES.test(here().pathname) && show());
  const linkAt = ({ target }) => target.closest?.("a[href^='/'], a[href^='#/']");
  const addressIn = (link) => link.getAttribute("href").replace(/^#/, "");
  // The browser's own ways to follow or copy a link need it as the browser has it.
  for (const kind of ["click", "auxclick", "contextmenu", "dragstart", "touchstart"]) {
    addEventListener(kind, (event) => {
      const link = linkAt(event);
      link?.setAttribute("href", inBrowser(addressIn(link)));
    });
  }
  addEventListener("click", (event) => {
    const link = linkAt(event);
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(addressIn(link));
  });
  show();
}
