// The club's screen for a device that is in it: the sync, the link, the devices, and leaving.

import { call, callAt, QUICK } from "../lib/api.js";
import { disabledBecause, fill, h, set } from "../lib/dom.js";
import { joined, listed, msg, plural } from "../lib/messages.js";
import { showingErrors, toast } from "../lib/notices.js";
import { share as toShareSheet } from "../lib/share-sheet.js";
import { sharing } from "../table/share.js";
import { confirmed, openDialog } from "../ui/dialog.js";
import { icon, iconButton } from "../ui/icons.js";
import { linkForm } from "./joining.js";
import { knownClub } from "./known.js";
import { syncWords, when } from "./sign.js";
import { askServer, refreshClub, syncAgain, syncNow } from "./syncing.js";

/**
 * @param {Api.ClubState} state
 * @param {() => Promise<void>} redraw
 */
export function inside(state, redraw, signal) {
  const { server, token, name } = state.club;
  const options = { ...QUICK, token };
  const [status, devices, tables] = [h(".fields"), h(".fields"), h("section.paper")];
  const wayBack = h("div", linkForm(state, redraw));
  const deviceList = h("section.paper", h("h2.eyebrow", msg("Devices")), devices);
  const addButton = h("button.main", icon("add"), msg("Add a device"));
  addButton.onclick = showingErrors(() => invite());
  tables.hidden = true;
  fill(devices, h("p.working", msg("Asking the club’s server…")));

  async function invite(isNew = false) {
    set(addButton, disabledBecause(msg("Asking the club’s server…")));
    const link = await callAt(server, "club_link", { new: isNew }, options).finally(() =>
      set(addButton, disabledBecause(null)),
    );
    if (signal.aborted) return;
    const words = msg("Whoever opens this link can see and change the club’s games.");
    const send = () => toShareSheet({ title: name, url: link.url });
    const dialog = openDialog(
      msg("Add a device"),
      h("p", words),
      sharing(link, msg("The club’s link")),
      navigator.share && h("button", { onclick: send }, icon("upload"), msg("Send the link")),
      h("button.plain", { onclick: showingErrors(() => relink(dialog)) }, msg("Make a new link")),
    );
    dialog.addEventListener("close", () => signal.aborted || loadDevices());
  }

  async function relink(dialog) {
    const words = msg("Every earlier link stops working. The devices that are in the club stay.");
    if (!(await confirmed(msg("Make a new link?"), words, msg("Make a new link")))) return;
    dialog.close();
    await invite(true);
  }

  /** @param {Api.DeviceView} device */
  async function remove(device) {
    const words = msg(
      "It keeps the games that it has, and gets no more. Every earlier link stops working too.",
    );
    if (!(await confirmed(msg("Remove this device?"), words, msg("Remove")))) return;
    await callAt(server, "remove_device", { device: device.id }, options);
    await loadDevices();
  }

  async function leave() {
    const { unsent } = (await refreshClub()).club ?? {};
    const words = joined([
      msg("Every game stays on this device, and it stops syncing."),
      unsent > 0 && msg("The club does not have its latest changes yet."),
    ]);
    if (!(await confirmed(msg("Leave {name}?", { name }), words, msg("Leave"), msg("Stay"))))
      return;
    await call("leave_club");
    // With no signal the club goes on listing this device, until a member removes it.
    callAt(server, "remove_device", { device: "this" }, options).catch(() => {});
    await redraw();
  }

  async function share() {
    const words = msg("Everybody in the club gets them. That cannot be taken back.");
    if (!(await confirmed(msg("Share your games?"), words, msg("Share with the club")))) return;
    await call("share_history");
    syncNow();
    toast(msg("The earlier games are on their way."));
    await redraw();
  }

  /** @param {Api.DeviceView} device */
  const deviceRow = (device) =>
    h(
      "li",
      h(
        "span.words",
        h("bdi.name", device.name || msg("Somebody")),
        h(
          "small",
          joined([device.this ? msg("This device") : device.kind, when(device.synced)], " · "),
        ),
      ),
      !device.this &&
        iconButton(
          "close",
          msg("Remove {name}’s device", { name: device.name || msg("Somebody") }),
          showingErrors(() => remove(device)),
        ),
    );

  /** @param {Api.MemberTable} table */
  const tableLink = ({ link, title, seats, your_turn }) =>
    link.startsWith("http") &&
    h(
      your_turn ? "a.button.main" : "a.button",
      { href: link, rel: "noreferrer" },
      joined([your_turn && msg("Your turn"), title, listed(seats.filter(Boolean))], " · "),
    );

  async function loadDevices() {
    try {
      const view = await askServer();
      fill(devices, h("ul.club-devices", view.devices.map(deviceRow)));
      // On the club's own server, home lists them.
      const elsewhere = server === location.origin ? [] : view.tables;
      fill(tables, h("h2.eyebrow", msg("Games on the club’s server")), elsewhere.map(tableLink));
      tables.hidden = !elsewhere.length;
    } catch (error) {
      if (error.status === undefined) throw error;
      fill(devices, h("p.caveat", msg("They are listed while the club’s server can be reached.")));
    }
  }

  let drawn;
  function drawStatus() {
    const club = knownClub();
    const now = JSON.stringify(club && [syncWords(club), club.trouble, club.isBehind]);
    if (!club || now === drawn) return;
    drawn = now;
    const waits = club.isBehind && !club.trouble;
    fill(
      status,
      h("p", { role: "status" }, syncWords(club)),
      club.trouble && h("p.problem", club.trouble),
      waits && h("p.caveat", msg("Everything is safe on this device, and syncs when it can.")),
    );
    wayBack.hidden = !club.isOut;
    for (const node of [addButton, deviceList]) node.hidden = club.isOut;
  }

  addEventListener("club", drawStatus, { signal });
  drawStatus();
  loadDevices();
  const { private: kept } = state.club;
  const onlyHere = plural(
    "{count} game from before you joined is on this device only.",
    "{count} games from before you joined are on this device only.",
    kept,
  );
  const syncButton = h("button", icon("again"), msg("Sync now"));
  syncButton.onclick = () => {
    syncAgain();
    loadDevices();
  };
  return [
    h(
      "section.paper",
      h("h2", h("bdi", name)),
      status,
      h(
        ".row.even",
        addButton,
        syncButton,
        h("a.button", { href: "/standings" }, icon("cup"), msg("Standings")),
      ),
    ),
    wayBack,
    tables,
    kept > 0 &&
      h(
        "section.paper",
        h("p", onlyHere),
        h("button", { onclick: showingErrors(share) }, msg("Share with the club")),
      ),
    deviceList,
    h("button.plain", { onclick: showingErrors(leave) }, icon("leave"), msg("Leave the club")),
  ];
}
