// A game's board, for showing a position that belongs to no table, such as a puzzle.

import { boardArea, caption } from "../ui/board.js";

/** @param {Page.Game} game @param {Omit<Page.BoardProps, "caption">} props */
export async function positionBoard(game, props) {
  const words = caption();
  const board = (await game.loadBoard()).board({ caption: words.node, ...props });
  return {
    board,
    area: boardArea(game, board.node),
    caption: words.node,
    /**
     * `view.steps` must differ for each position: that is how a board knows that it has changed.
     * @param {Api.PuzzleView | Api.ErrorExample} shown
     * @param {string} told
     * @param {Page.BoardView} view
     */
    show({ names, position }, told, view) {
      words.show(null, "", told);
      board.draw({ ...position, seats: names.map((name) => ({ name })), winners: [], ...view });
    },
  };
}
