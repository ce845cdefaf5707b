// Setting up a game. Everything has a good default, so Play is all that has to be pressed.

import { post } from "../lib/api.js";
import { h, useStyle } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { navigate } from "../lib/router.js";
import { recall, remember } from "../lib/saved.js";
import { bar, settingsButton } from "../ui/bar.js";
import { fieldsOf, switchField } from "../ui/fields.js";
import { houseRules } from "../ui/house.js";
import { howButton } from "../ui/how.js";
import { seating } from "../ui/seating.js";

useStyle(import.meta.url);

export default async function setup({ params: [name] }) {
  const game = await loadGame(name);
  const last = recall(`setup:${name}`, {});
  const seats = seating(game, last.seats, recall("name", ""));
  const fields = fieldsOf({
    rules: await houseRules(game, last.rules ?? {}),
    coaching:
      !game.luckOnly &&
      switchField("Coach", last.coaching, { help: "A word after each choice, and hints for all" }),
    real_dice: switchField("Real dice", last.real_dice, {
      help: "Throw your own, and tap them in",
    }),
  });
  const problem = h("p.problem", { role: "alert" });
  const play = h("button.main.big", "Play");

  async function start(event) {
    event.preventDefault();
    if (play.ariaDisabled) return;
    play.ariaDisabled = true;
    try {
      const table = await post("/tables", { game: name, seats: seats.value, ...fields.value });
      remember(`setup:${name}`, { ...fields.value, rules: table.rules, seats: seats.typed });
      remember("name", seats.typed.find((seat) => seat.name)?.name ?? recall("name"));
      await navigate(`/t/${table.id}`, { carried: table, replace: true });
    } catch (error) {
      problem.textContent = error.message;
      play.ariaDisabled = null;
    }
  }

  return {
    title: game.title,
    bar: bar({
      title: game.title,
      tools: [howButton(game, () => fields.value.rules), settingsButton()],
    }),
    content: h(
      "form.page.setup",
      { onsubmit: start },
      h(
        ".setup-banner.felt",
        { "data-game": name },
        h("span", { "aria-hidden": true }, game.art()),
        h("p", game.pitch),
      ),
      h("section.paper", h("h2.eyebrow", "Players, in order of play"), seats.node),
      h(".paper", fields.node),
      h(".setup-go", problem, play),
    ),
  };
}
