// What the review and its puzzles both need: a game's verdicts, its positions and its real board.

import { get } from "../lib/api.js";
import { loadGame } from "../lib/games.js";
import { caption, stage } from "../ui/board.js";

export async function loadReview(id, query, hands) {
  const path = `/tables/${id}`;
  const table = await get(path);
  // In this order a game in progress can only have more positions than moves, never fewer.
  const [review, game] = await Promise.all([get(`${path}/review`), loadGame(table.game)]);
  const [positions, module] = await Promise.all([get(`${path}/positions`), game.loadBoard()]);
  const words = caption();
  const board = module.board({ caption: words.node, ...hands });
  const asked = Number(query.get("seat") ?? Number.NaN);
  const person = Math.max(
    0,
    table.seats.findIndex((seat) => !seat.bot),
  );

  return {
    path,
    table,
    review,
    game,
    board,
    felt: stage(game, board.node),
    seat: asked in table.seats ? asked : (table.yours[0] ?? person),
    /** Show the position before a move; one past the last move is the end. */
    show(steps, more) {
      const position = positions[steps];
      const turn =
        position.to_move === null ? table.result : `${table.seats[position.to_move].name}’s turn`;
      words.show(position.to_move, turn, review.moves[steps - 1]?.told);
      board.draw({ ...position, seats: table.seats, steps, ...more });
    },
  };
}
