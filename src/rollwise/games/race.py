"""The 20x2 race: get in with a 6, move half the die, and miss the black holes."""

import math
from collections.abc import Iterable, Sequence
from typing import ClassVar, Final, NamedTuple, TypedDict

from rollwise.games.errors import UnreadableError, about
from rollwise.games.game import ROLL, Game, Json, Move, Scene, Step, replaced
from rollwise.games.options import Option
from rollwise.games.parsing import FACES, Dice, parse_list, parse_number, quote
from rollwise.text.messages import joined, listed, msg, plural

#: A pawn's block. It is None until its player rolls a 6, and 0 just before block 1.
Pawn = int | None

ENTRY_DIE = 6
USUAL_HOLES = (7, 14)
MOST_AVERAGE_TURNS = 500


class RaceState(NamedTuple):
    pawns: tuple[Pawn, ...]
    to_move: int | None = 0


#: A pawn's last move, and the hole that it fell into on the way, if any.
PawnMove = TypedDict("PawnMove", {"seat": int, "from": Pawn, "hole": int | None, "to": Pawn})


class RaceScene(Scene):
    length: int
    holes: list[int]
    pawns: Sequence[Pawn]
    die: int | None
    moved: PawnMove | None


class Race(Game[RaceState]):
    """The black-hole race for two to eight seats.

    >>> race = Race(length=20, holes=[7, 14])
    >>> race.play(race.start(), "roll", [6])
    RaceState(pawns=(0, None), to_move=1)
    >>> race.moved(5, 4)  # two blocks on, and into a hole
    1
    """

    name = "race"
    title = msg("The 20x2 race")
    pitch = msg("Race your pawn down the board, and hope to miss the black holes.")
    options = (
        Option(
            "length", "number", "Blocks in a row, 5 to 100. Default: 20.", "N", label=msg("Blocks")
        ),
        Option(
            "holes",
            "list",
            "Blocks with a black hole, or none. Default: 7,14.",
            "7,14",
            label=msg("Black holes"),
            hint=msg("Their blocks, or empty for none"),
        ),
    )
    move_help: ClassVar = {"roll": msg("throw the die")}
    has_choices = False
    person_starts = True

    def __init__(
        self, *, length: int = 20, holes: Iterable[int] | str | None = None, seats: int = 2
    ) -> None:
        super().__init__(seats)
        with about("length"):
            self.length: Final = parse_number(length, 5, 100, msg("The number of blocks"))
        with about("holes"):
            self.holes: Final = _parse_holes(holes, self.length)
            self._require_an_end()

    def _require_an_end(self) -> None:
        turns = self.average_turns()
        if math.isinf(turns):
            raise UnreadableError(
                msg(
                    "That board cannot be finished: no roll jumps three holes in a row. Remove one."
                )
            )
        if turns > MOST_AVERAGE_TURNS:
            raise UnreadableError(
                msg(
                    "That board takes a pawn {turns:,.0f} turns on average, and the limit is "
                    "{limit}. Remove some holes.",
                    turns=turns,
                    limit=MOST_AVERAGE_TURNS,
                )
            )

    @property
    def rules(self) -> Json:
        return {"length": self.length, "holes": list(self.holes)}

    @property
    def chosen_rules(self) -> Json:
        is_usual = self.holes == _parse_holes(None, self.length)
        return {
            name: value for name, value in self.rules.items() if name != "holes" or not is_usual
        }

    @property
    def rule_notes(self) -> list[str]:
        return [
            plural("{count} block", "{count} blocks", self.length),
            msg("holes {holes}", holes=listed(self.holes)) if self.holes else msg("no holes"),
        ]

    @property
    def variant(self) -> str:
        holes = f"holes {joined(self.holes, ',')}" if self.holes else "no holes"
        return f"{self.rule_notes[0]}, {holes}"

    def landing(self, pawn: Pawn, die: int) -> Pawn:
        """Where a die puts a pawn, before any hole takes it."""
        if pawn is None:
            return 0 if die == ENTRY_DIE else None
        return min(pawn + die // 2, self.length)

    def moved(self, pawn: Pawn, die: int) -> Pawn:
        """Where a pawn ends its turn."""
        block = self.landing(pawn, die)
        return 1 if block in self.holes else block

    def average_turns(self) -> float:
        """The turns that one pawn takes from outside to the end, on average."""
        # For each block: the turns until the pawn finishes or falls, and its chance to finish.
        turns = dict.fromkeys(self.holes, 0.0)
        finishes = turns.copy()
        strides = [stride for die in FACES if (stride := self.landing(0, die))]
        for beyond in range(self.length, self.length + max(strides)):
            turns[beyond], finishes[beyond] = 0.0, 1.0
        for block in reversed(range(self.length)):
            if block not in turns:
                onward = [block + stride for stride in strides]
                turns[block] = (len(FACES) + sum(map(turns.__getitem__, onward))) / len(onward)
                finishes[block] = sum(map(finishes.__getitem__, onward)) / len(onward)
        if not finishes[1]:
            return math.inf
        return len(FACES) + turns[0] + (1 - finishes[0]) * turns[1] / finishes[1]

    @property
    def possible_head_starts(self) -> Sequence[int]:
        return [block for block in range(self.length) if block not in self.holes]

    def start(self) -> RaceState:
        return RaceState(tuple(block or None for block in self.head_starts))

    def legal_moves(self, state: RaceState) -> tuple[Move, ...]:
        return () if state.to_move is None else (ROLL,)

    def advance(self, state: RaceState, move: Move, dice: Dice) -> RaceState:
        if not isinstance(move, Move):
            return self.play(state, move, dice)
        pawns, seat = state
        assert seat is not None
        block = self.moved(pawns[seat], dice[0])
        to_move = None if block == self.length else self.next_seat(seat)
        return RaceState(replaced(pawns, seat, block), to_move)

    def scores(self, state: RaceState) -> tuple[int, ...]:
        return tuple(pawn or 0 for pawn in state.pawns)

    def hole_hit(self, step: Step[RaceState]) -> int | None:
        """The hole that a roll fell into, if any."""
        block = self.landing(step.before.pawns[step.seat], step.dice[0])
        return block if block in self.holes else None

    def how_to_play(self) -> list[str]:
        places = listed(msg("on block {block}", block=hole) for hole in self.holes)
        holes = msg(
            "There is a black hole {places}. "
            "Land on one and you go back to block 1. Passing over it is safe.",
            places=places,
        )
        return [
            msg(
                "Be the first to bring your pawn to block {length} or beyond. "
                "You roll once a turn, and pawns never affect each other.",
                length=self.length,
            ),
            msg("Your pawn waits until you roll a 6. That 6 only lets it in, just before block 1."),
            msg(
                "From then on it moves half the die, rounded down: no block for a 1, "
                "one for a 2 or 3, two for a 4 or 5, and three for a 6."
            ),
            holes if self.holes else msg("This board has no black holes."),
        ]

    def narrate(self, step: Step[RaceState], player: str) -> str:
        was, now = step.before.pawns[step.seat], step.after.pawns[step.seat]
        roll = {"player": player, "die": step.dice[0]}
        if now is None:
            return msg("{player} rolled {die}: still waiting for a 6.", **roll)
        if was is None:
            return msg("{player} rolled {die}: the pawn is in, just before block 1.", **roll)
        if hole := self.hole_hit(step):
            return plural(
                "{player} rolled {die}: moved {count} block into the black hole on {hole}, "
                "back to block 1.",
                "{player} rolled {die}: moved {count} blocks into the black hole on {hole}, "
                "back to block 1.",
                hole - was,
                **roll,
                hole=hole,
            )
        if now != was:
            return plural(
                "{player} rolled {die}: moved {count} block to block {block}.",
                "{player} rolled {die}: moved {count} blocks to block {block}.",
                now - was,
                **roll,
                block=now,
            )
        if not now:
            return msg("{player} rolled {die}: moved 0 blocks, still before block 1.", **roll)
        return msg(
            "{player} rolled {die}: moved 0 blocks, still on block {block}.", **roll, block=now
        )

    def scene(self, state: RaceState, last: Step[RaceState] | None = None) -> RaceScene:
        moved: PawnMove | None = None
        if last:
            was, now = last.before.pawns[last.seat], state.pawns[last.seat]
            moved = {"seat": last.seat, "from": was, "hole": self.hole_hit(last), "to": now}
        return {
            "length": self.length,
            "holes": list(self.holes),
            "pawns": state.pawns,
            "die": last.dice[0] if last else None,
            "moved": moved,
        }

    def figures(self, steps: Sequence[Step[RaceState]], seat: int) -> list[tuple[str, int]]:
        moves = [s for s in steps if s.seat == seat and s.before.pawns[seat] is not None]
        hits = sum(self.hole_hit(step) is not None for step in moves)
        return [("Total moves", len(moves)), ("Black hole hits", hits)]


def _parse_holes(holes: object, length: int) -> tuple[int, ...]:
    if holes is None:
        return tuple(hole for hole in USUAL_HOLES if hole < length)
    if not isinstance(holes, Iterable) or isinstance(holes, dict):
        raise UnreadableError(
            msg("Give the holes as blocks, such as 7,14, not {given}.", given=quote(holes))
        )
    blocks = parse_list([holes] if isinstance(holes, str) else holes, msg("holes"), r"[\s,;\[\]]")
    if blocks == ["none"]:
        return ()
    what = msg("A black hole lies between the first block and the last, so it")
    return tuple(sorted({parse_number(hole, 2, length - 1, what) for hole in blocks}))
