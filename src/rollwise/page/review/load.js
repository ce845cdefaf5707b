// What the review and the retry screen both need: a game's verdicts, its positions and its board.

import { call, failure } from "../lib/api.js";
import { loadGame } from "../lib/games.js";
import { msg } from "../lib/messages.js";
import { recall, remember } from "../lib/storage.js";
import { boardArea, caption } from "../ui/board.js";
import { turnOf } from "../ui/phrases.js";

/**
 * @param {string} id
 * @param {URLSearchParams} query
 * @param {Omit<Page.BoardProps, "caption">} props
 * @param {Api.PlayerTableView} [known] The table, if the caller has already fetched it.
 */
export async function loadReview(id, query, props, known) {
  const table = known ?? (await call("table", { id }));
  if (table.pad) throw failure(404, msg("A score pad has no throws to go through again."));
  // The positions are fetched after the review. If a move is made in between, there is then a
  // position too many, which is harmless, and never one too few.
  const [review, game] = await Promise.all([call("review", { id }), loadGame(table.game)]);
  const [positions, module] = await Promise.all([call("positions", { id }), game.loadBoard()]);
  const words = caption();
  const board = module.board({ caption: words.node, ...props });
  const key = `review:${id}`;
  // The saved place is ignored if moves have been made since it was saved.
  const saved = () => (recall(key)?.moves === review.moves.length ? recall(key) : {});
  const asked = Number(query.get("seat") ?? saved().seat);
  const person = Math.max(
    0,
    table.seats.findIndex((seat) => !seat.bot),
  );

  return {
    table,
    review,
    board,
    area: boardArea(game, board.node),
    caption: words.node,
    /** Where the reader was, in the review and in its puzzles. */
    saved,
    save: (place) => remember(key, { ...saved(), ...place, moves: review.moves.length }),
    seat: asked in table.seats ? asked : (table.yours[0] ?? person),
    /**
     * Show the position after so many moves. `more` is added to what the board is given.
     * @param {number} steps
     * @param {Page.BoardView} more
     */
    show(steps, more) {
      const position = positions[steps];
      const turn =
        position.to_move === null ? table.result : turnOf(table.seats[position.to_move].name);
      words.show(position.to_move, turn, review.moves[steps - 1]?.told);
      const byBot = review.moves.slice(0, steps).filter((move) => move.stand_in);
      /** @type {(seat: Api.SeatView, at: number) => Api.SeatView} */
      const asThen = (seat, at) => ({
        ...seat,
        away: false,
        stand_in_moves: byBot.filter((move) => move.seat === at).length,
      });
      const seats = table.seats.map(asThen);
      const winners = position.to_move === null ? table.winners : [];
      board.draw({ ...position, seats, winners, steps, ...more });
    },
  };
}
