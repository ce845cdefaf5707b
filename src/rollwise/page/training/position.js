// A game's real board for positions that have no table: { names, position }.

import { boardArea, caption } from "../ui/board.js";

export async function positionBoard(game, props) {
  const words = caption();
  const board = (await game.loadBoard()).board({ caption: words.node, ...props });
  return {
    board,
    area: boardArea(game, board.node),
    caption: words.node,
    /** `view` must have `steps`, by which a board tells one position from another. */
    show({ names, position }, told, view) {
      words.show(null, "", told);
      board.draw({ ...position, seats: names.map((name) => ({ name })), winners: [], ...view });
    },
  };
}
