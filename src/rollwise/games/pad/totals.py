"""A past game of which only each player's total is known. It is a pad with one cell a column."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, Move, Scene, Step
from rollwise.games.pad import pad_for
from rollwise.games.pad.pad import EMPTY, Entries, Entry, Pad, PadState, with_entry
from rollwise.games.parsing import parse_number
from rollwise.text.messages import msg

ONLY_TOTALS = msg("Only the totals of this game are known.")
NO_HEAD_STARTS = msg("A game of which only the totals are known cannot have head starts.")


def parse_total(value: object) -> int:
    if value == "":
        raise UnreadableError(msg("Give every player a total."))
    return parse_number(value, 0, 999_999, msg("A total"))


class TotalsState(NamedTuple):
    totals: tuple[int, ...]
    to_move: int | None


class TotalsScene(Scene):
    totals: Sequence[int]


class TotalsPad(Pad):
    move_help: ClassVar = {"total 231": msg("a player's total")}

    def __init__(self, game: Game[Any]) -> None:
        if any(game.head_starts):
            raise UnreadableError(NO_HEAD_STARTS)
        super().__init__(game)
        self._full_pad = pad_for(game)

    def start(self) -> PadState:
        return PadState((), frozenset(), self.position((), frozenset()))

    def position(self, entries: Entries, left: frozenset[int]) -> TotalsState:
        given = {entry.seat: entry.points for entry in entries}
        totals = tuple(given.get(seat, 0) for seat in range(self.seats))
        missing = [seat for seat in self.playing(left) if seat not in given]
        if not missing and self.why_no_ending(totals):
            missing = self.playing(left)
        return TotalsState(totals, next(iter(missing), None))

    def why_no_ending(self, totals: Sequence[int]) -> str | None:
        return self._full_pad.why_no_ending(totals)

    def is_possible_total(self, total: int) -> bool:
        return self._full_pad.is_possible_total(total)

    def scores(self, state: PadState) -> tuple[int, ...]:
        position: TotalsState = state.position
        return position.totals

    def _entered(self, state: PadState, seat: int, words: str) -> tuple[Move, Entries]:
        entries = self._put(state, seat, "total", words.removeprefix("total").strip())
        return Move(f"total {self.position(entries, state.left).totals[seat]}"), entries

    def _put(self, state: PadState, seat: int, cell: str, value: str) -> Entries:
        at = [*(entry.seat for entry in state.entries), seat].index(seat)
        if value == EMPTY:
            return with_entry(state.entries, at, None)
        total = parse_total(value)
        if not self.is_possible_total(total):
            raise UnreadableError(
                msg("Nobody can end a game of {game} with {total}.", game=self.heading, total=total)
            )
        return with_entry(state.entries, at, Entry(seat, total))

    def _cells(self, own: Entries) -> Iterator[tuple[str, str]]:
        return (("total", str(entry.points)) for entry in own)

    def words(self, entry: Entry) -> str:
        return str(entry.points)

    def narrate_entry(
        self, entry: Entry, player: str, before: TotalsState, after: TotalsState
    ) -> str:
        return msg("{player} finished with {score}.", player=player, score=entry.points)

    def start_of_turn(self, state: PadState, seat: int) -> tuple[Game[Any], Any, Sequence[int]]:
        raise IllegalMoveError(ONLY_TOTALS)

    def completions(self, state: PadState) -> list[str]:
        return []

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> TotalsScene:
        return {"totals": self.scores(state)}

    def figures(self, steps: Sequence[Step[PadState]], seat: int) -> list[tuple[str, int]]:
        return [("Total score", self.scores(steps[-1].after)[seat])]
