// A month of days' games: which were played, with their totals, and the streak.

import { call } from "../lib/api.js";
import { dayOf } from "../lib/dates.js";
import { disabledBecause, fill, h, range, set } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { date, joined, msg } from "../lib/messages.js";
import { showingErrors } from "../lib/notices.js";
import { iconButton } from "../ui/icons.js";
import { noonOf, streakWords } from "./address.js";

const DAY = 24 * 3600;

/** The month that is so many after one such as "2024-03". */
function monthAfter(month, count) {
  const first = new Date(noonOf(`${month}-01`) * 1000);
  return dayOf(first.setMonth(first.getMonth() + count) / 1000).slice(0, 7);
}

/**
 * `addressOf(day, played)` is where a day leads. `played` is its game, if there was one.
 * @param {Api.DaysView} first The month of `shown`.
 * @param {string} shown The day whose game is on the screen.
 * @param {(day: string, played?: Api.PlayedDay) => string} addressOf
 */
export function calendar(first, shown, addressOf) {
  const today = dayOf();
  const [title, grid] = [h("h2.eyebrow", { "aria-live": "polite" }), h(".calendar")];
  let month = shown.slice(0, 7);

  const turn = (step) =>
    showingErrors(async () => {
      month = monthAfter(month, step);
      const wanted = month;
      const found = await call("calendar", { name: first.name, today, month });
      if (wanted === month) draw(found);
    });
  const earlier = iconButton("back", msg("The month before"), turn(-1));
  const later = iconButton("next", msg("The month after"), turn(1));

  /** @param {Api.DaysView} found */
  function draw({ days }) {
    const start = noonOf(`${month}-01`);
    // Weeks begin on Monday.
    const blanks = (new Date(start * 1000).getDay() + 6) % 7;
    const codes = range(31).map((at) => dayOf(start + at * DAY));

    function cell(code, at) {
      if (code > today) return h("span", at + 1);
      const played = days.find((each) => each.code === code && each.total !== null);
      const label = joined(
        [day(noonOf(code)), played?.title, played && String(played.total)],
        ", ",
      );
      return h(
        played ? "a.played" : "a",
        {
          href: addressOf(code, played),
          "aria-label": label,
          "aria-current": code === shown ? "date" : null,
        },
        at + 1,
        played && h("b", played.total),
      );
    }

    fill(title, date(start, { month: "long", year: "numeric" }));
    set(later, disabledBecause(month >= today.slice(0, 7) && msg("Those days are still to come.")));
    fill(
      grid,
      range(7).map((at) => h("small", date(start + (at - blanks) * DAY, { weekday: "narrow" }))),
      range(blanks).map(() => h("span")),
      codes.filter((code) => code.startsWith(month)).map(cell),
    );
  }

  draw(first);
  const streak = streakWords(first.streak);
  return h("section.paper", h(".paper-top", title, earlier, later), grid, streak && h("p", streak));
}
