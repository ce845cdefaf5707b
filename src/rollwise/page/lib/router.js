// Moving between screens without reloading. A screen is a module in screens/ whose default export
// takes a `Page.Visit` and returns a `Page.Screen`.

import { bar } from "../ui/bar.js";
import { homeLink } from "../ui/phrases.js";
import { failure, hasServer, isOut, isReachable, waitForServer } from "./api.js";
import { fill, h, openDialogs, stylesLoaded } from "./dom.js";
import { joined, msg } from "./messages.js";
import { toast } from "./notices.js";
import { SCREENS } from "./operations.js";
import { nextVisit } from "./visit.js";

const SLOW = 400;
/** The screens to redraw when the stored games are replaced. They hold no typed input. */
const LISTS_GAMES = /^\/(history|bin|standings|people|stats|train.*)?$/;
/** The screens that do not keep themselves fresh, and the milliseconds that they let news settle. */
const [SHOWS_THE_BOOK, BOOK_SETTLES] = [/^\/(bin|standings|people)$/, 300];
let bookTimer;
const ROUTES = Object.entries(SCREENS).map(([address, name]) => ({
  pattern: new RegExp(`^${address.replace(/{\w+}/g, "(\\w+)")}$`),
  name,
}));
let isFirst = true;
/** Reopens the previous screen if the server is down. Set only if that screen works offline. */
let offlineFallback;
/** Whether an import has failed. Browsers never retry one, so only a reload can recover. */
let importFailed = false;

export function setTitle(title) {
  document.title = joined([title, "Rollwise"], " · ");
}

/** A static host has only one page, so there an address such as "/history" follows a "#". */
const inBrowser = (address) => (hasServer ? address : `#${address}`);

/** The address of the screen that is shown, as a URL. */
export const here = () =>
  new URL(
    hasServer ? location.href : location.origin + (location.hash.match(/^#(\/.*)/)?.[1] ?? "/"),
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
  // Never return to a screen that replaced itself, as a deleted pad does.
  if (replace && !preloaded) offlineFallback = null;
  history[replace ? "replaceState" : "pushState"](null, "", inBrowser(address));
  return show(preloaded);
}

/** Build the screen again, after a change that it does not follow by itself. */
export const reopen = () => show();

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
    const { pattern, name } = ROUTES.find((each) => each.pattern.test(path)) ?? {};
    if (!name) throw failure(404, msg("There is nothing at this address."));
    const { default: screen } = await import(`../screens/${name}.js`);
    return await screen({ params: path.match(pattern).slice(1), query, preloaded, signal });
  } catch (error) {
    if (error.status) return errorScreen(error);
    if (error.status !== 0 && !importFailed && (await isReachable())) throw error;
    importFailed = true;
    await waitForServer();
    if (!signal.aborted) location.reload();
  }
}

const fallbackTo = (address, resume) => () => {
  toast(msg("Cannot reach the server. Try again in a moment."));
  // Deferred, because the request that found the outage is still being handled.
  setTimeout(() => navigate(address, { preloaded: resume(), replace: true }));
};

async function show(preloaded) {
  const onOutage = preloaded ? null : offlineFallback;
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
  offlineFallback = screen.resume && fallbackTo(here().pathname, screen.resume);
  setTitle(screen.title);
  fill(document.getElementById("bar"), screen.bar ?? bar({ title: screen.title }));
  fill(main, screen.content);
  scrollTo(0, 0);
  if (!first) document.querySelector("h1").focus();
  screen.shown?.();
}

/** Another device has changed what the screen shows. It is not redrawn under somebody's hands. */
function followBook() {
  const isInUse = openDialogs().length > 0 || document.activeElement?.matches("input, select");
  if (!SHOWS_THE_BOOK.test(here().pathname)) return;
  clearTimeout(bookTimer);
  if (isInUse) bookTimer = setTimeout(followBook, 1000);
  else bookTimer = setTimeout(showInPlace, BOOK_SETTLES);
}

async function showInPlace() {
  const place = scrollY;
  if (SHOWS_THE_BOOK.test(here().pathname)) await show().then(() => scrollTo(0, place));
}

export function startRouter() {
  // A link that was made for a static host works on a server too.
  if (hasServer && /^#\/\w/.test(location.hash)) replaceAddress(location.hash.slice(1));
  addEventListener("popstate", () => show());
  // Deferred, so that the other listeners first drop what they cached in the old language.
  addEventListener("language", () => setTimeout(show));
  addEventListener("games-replaced", () => LISTS_GAMES.test(here().pathname) && show());
  addEventListener("book-changed", followBook);
  const linkAt = ({ target }) => target.closest?.("a[href^='/'], a[href^='#/']");
  const addressIn = (link) => link.getAttribute("href").replace(/^#/, "");
  // "Open in new tab", "Copy link" and dragging bypass the router, so they need the real href.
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
