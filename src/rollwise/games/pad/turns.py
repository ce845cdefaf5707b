"""The pads of Pig and the race: a column of turns for each player."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NotRequired, TypedDict

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL, Game, Move, Scene, Step
from rollwise.games.pad.pad import (
    EMPTY,
    ColumnStatus,
    Entries,
    Entry,
    Pad,
    PadState,
    changed_entries,
    first_change,
    with_entry,
)
from rollwise.games.parsing import FACES, Dice, parse_dice, parse_number, quote
from rollwise.games.pig import HOLD, LOSING_FACE, Pig, PigScene, PigState
from rollwise.games.race import Race, RaceScene, RaceState
from rollwise.text.messages import joined, msg

#: A limit is needed because every entry replays the whole game.
MOST_TURNS = 600
_MOST_BANKED = 2000


class PadTurnView(TypedDict):
    entry: str
    words: str
    total: int
    #: False for a turn after the end. Correcting an earlier turn can make a game end sooner.
    counts: bool
    #: Its index among the turns of all players.
    order: int


class ColumnView(ColumnStatus):
    total: int
    head_start: int
    turns: list[PadTurnView]


class EntryEffect(TypedDict):
    """What an entry does to a total. It has exactly one of these keys."""

    adds: NotRequired[int]
    sets: NotRequired[int]
    #: Where a pawn ends up: first one that is not in yet, then one on block 0, 1, 2 and so on.
    leads: NotRequired[list[int | None]]


class EntryChoice(EntryEffect):
    """An entry that has a button of its own."""

    entry: str
    words: str


class PadEnd(TypedDict):
    """The total at which the game ends, and whether the round is finished first."""

    at: int
    after_round: bool


class EnteredTurn(TypedDict):
    seat: int
    turn: int


class PointsRange(TypedDict):
    least: int
    most: int


class TurnColumns(TypedDict):
    """What the scenes of Pig's pad and the race's pad have in common."""

    columns: list[ColumnView]
    choices: list[EntryChoice]
    end: PadEnd
    no_score: list[int]
    last: EnteredTurn | None


class PigPadScene(Scene, TurnColumns):
    #: The points that one turn may bank.
    points: PointsRange
    board: PigScene


class RacePadScene(Scene, TurnColumns):
    points: None
    board: RaceScene


class TurnsPad(Pad):
    _ends_early = True

    @abstractmethod
    def _parse(self, seat: int, words: str) -> Entry:
        """The entry that some text means. Raises UnreadableError."""

    @abstractmethod
    def _text(self, entry: Entry) -> str:
        """An entry as `_parse` takes it."""

    @abstractmethod
    def _as_move(self, position: Any, entry: Entry) -> tuple[Any, Move, Dice]:
        """The move of the game itself that ends an entry's turn: its state, move and dice."""

    @abstractmethod
    def _pass(self, seat: int) -> Entry:
        """A turn that changes nothing, for a player who has left."""

    @abstractmethod
    def _choices(self) -> list[str]:
        """The entries that get a button of their own, such as "bust"."""

    @abstractmethod
    def _effect(self, entry: Entry) -> EntryEffect:
        """What one of the `_choices` does to a total."""

    @abstractmethod
    def _end(self) -> PadEnd:
        """When the game ends."""

    def steps(self, entries: Entries, left: frozenset[int]) -> Iterator[Step[Any]]:
        """Each entry as a step of the game itself. Entries after the end are left out."""
        position = self.game.start()
        for entry in entries:
            before, move, dice = self._as_move(position, entry)
            position = self._after_passes(self.game.advance(before, move, dice), left)
            yield Step(entry.seat, before, move, dice, position)
            if position.to_move is None:
                return

    def _after_passes(self, position: Any, left: frozenset[int]) -> Any:
        """The position once those who have left have passed their turns."""
        while position.to_move in left:
            position = self.game.advance(*self._as_move(position, self._pass(position.to_move)))
        return position

    def position(self, entries: Entries, left: frozenset[int]) -> Any:
        position = self._after_passes(self.game.start(), left)
        for step in self.steps(entries, left):
            position = step.after
        return position

    def _entered(self, state: PadState, seat: int, words: str) -> tuple[Move, Entries]:
        verb, _, rest = words.partition(" ")
        if verb not in ("mend", "clear"):
            entry = self._parse(seat, words)
            if state.to_move is None:
                raise IllegalMoveError(
                    msg("The game is over. An earlier turn can still be mended.")
                )
            if len(state.entries) >= MOST_TURNS:
                raise IllegalMoveError(msg("A pad holds at most {most} turns.", most=MOST_TURNS))
            cell = max((each.place for each in state.entries_of(seat)), default=0) + 1
            return Move(self._text(entry)), (*state.entries, entry._replace(place=cell))
        own = [at for at, entry in enumerate(state.entries) if entry.seat == seat]
        if not own:
            raise IllegalMoveError(msg("That player has had no turn yet."))
        number, _, rest = rest.removeprefix("turn ").partition(" ")
        turn = len(own) if number == "last" else parse_number(number, 1, len(own), msg("The turn"))
        if verb == "clear":
            return Move(f"clear {turn}"), with_entry(state.entries, own[turn - 1], None)
        entry = self._parse(seat, rest)._replace(place=state.entries[own[turn - 1]].place)
        corrected = with_entry(state.entries, own[turn - 1], entry)
        return Move(f"mend {turn} {self._text(entry)}"), corrected

    def _cells(self, own: Entries) -> Iterator[tuple[str, str]]:
        return ((str(entry.place), self._text(entry)) for entry in own)

    def _put(self, state: PadState, seat: int, cell: str, value: str) -> Entries:
        place, entries = parse_number(cell, 1, 9999, msg("The turn")), state.entries
        later = (at for at, e in enumerate(entries) if e.seat == seat and e.place >= place)
        at = next(later, len(entries))
        is_filled = at < len(entries) and entries[at].place == place
        new = [] if value == EMPTY else [self._parse(seat, value)._replace(place=place)]
        return (*entries[:at], *new, *entries[at + is_filled :])

    def why_no_ending(self, totals: Sequence[int]) -> str | None:
        end = self._end()
        there = sum(total >= end["at"] for total in totals)
        if not there:
            return msg("The game goes on until somebody reaches {goal}.", goal=end["at"])
        if there > 1 and not end["after_round"]:
            return msg("The game ends as soon as one player reaches {goal}.", goal=end["at"])
        return None

    def narrate_entry(self, entry: Entry, player: str, before: Any, after: Any) -> str:
        return self.game.narrate(Step(entry.seat, *self._as_move(before, entry), after), player)

    def start_of_turn(self, state: PadState, seat: int) -> tuple[Game[Any], Any, Sequence[int]]:
        seats = self.playing(state.left)
        places = tuple(state.position[0][at] for at in seats)
        game = self.game.for_seats(seats)
        return game, type(state.position)(places, to_move=seats.index(seat)), seats

    def completions(self, state: PadState) -> list[str]:
        return self._choices()

    def _turn_columns(
        self, state: PadState, last: Step[PadState] | None
    ) -> tuple[TurnColumns, Step[Any] | None]:
        """The columns for a scene, and the game's own last step, which its board shows."""
        steps = list(self.steps(state.entries, state.left))
        columns: list[ColumnView] = [
            {
                **self.column_status(state, seat),
                "total": total,
                "head_start": self.head_starts[seat],
                "turns": [],
            }
            for seat, total in enumerate(self.scores(state))
        ]
        newest: EnteredTurn | None = None
        changed_at = first_change(last) if last and changed_entries(last)[1] else None
        for at, entry in enumerate(state.entries):
            position = steps[at].after if at < len(steps) else state.position
            (turns := columns[entry.seat]["turns"]).append(
                {
                    "entry": self._text(entry),
                    "words": self.words(entry),
                    "total": self.game.scores(position)[entry.seat],
                    "counts": at < len(steps),
                    "order": at,
                }
            )
            if at == changed_at:
                newest = {"seat": entry.seat, "turn": len(turns)}
        shown: TurnColumns = {
            "columns": columns,
            "choices": [
                {"entry": self._text(entry), "words": self.words(entry), **self._effect(entry)}
                for entry in (self._parse(0, text) for text in self._choices())
            ],
            "end": self._end(),
            "no_score": sorted(state.no_score),
            "last": newest,
        }
        return shown, steps[-1] if steps else None

    def figures(self, steps: Sequence[Step[PadState]], seat: int) -> list[tuple[str, int]]:
        end = steps[-1].after
        return self.game.figures(list(self.steps(end.entries, end.left)), seat)


class PigPad(TurnsPad):
    game: Pig
    move_help: ClassVar = {
        "23": msg("the points that were banked"),
        "bust": msg("a 1 took the turn's points; 0 says the same"),
        "wipeout": msg("with two dice: two 1s took the total too"),
    }

    @property
    def _least(self) -> int:
        """The fewest points that a throw can add."""
        return (LOSING_FACE + 1) * self.game.dice_needed(self.game.start(), ROLL)

    def _parse(self, seat: int, words: str) -> Entry:
        two_dice = self.game.two_dice
        if words in ("0", "bust", "b", "-") or (words == "wipeout" and self.game.wipeout):
            return Entry(seat, 0, dice=(LOSING_FACE, LOSING_FACE + 1)[: 1 + two_dice])
        if two_dice and words in ("wipeout", "snake eyes", "double"):
            return Entry(seat, 0, dice=(LOSING_FACE,) * 2)
        points = words.removeprefix("hold").removeprefix("bank").strip()
        if not points.lstrip("+-").isdecimal():
            fix = msg("Type the points that were banked, such as 23, or bust.")
            raise UnreadableError(
                joined([msg("{given} is not an entry.", given=quote(words)), fix])
            )
        return Entry(
            seat, parse_number(points, self._least, _MOST_BANKED, msg("The points banked"))
        )

    def is_possible_total(self, total: int) -> bool:
        return total == 0 or self._least <= total < self.game.goal + _MOST_BANKED

    def _text(self, entry: Entry) -> str:
        return "wipeout" if entry.dice == (LOSING_FACE,) * 2 else str(entry.points or "bust")

    def words(self, entry: Entry) -> str:
        text = self._text(entry)
        return {"bust": msg("bust"), "wipeout": msg("two 1s")}.get(text, text)

    def _as_move(self, position: PigState, entry: Entry) -> tuple[PigState, Move, Dice]:
        before = PigState(position.totals, entry.points, entry.seat)
        return before, ROLL if entry.dice else HOLD, entry.dice

    def _pass(self, seat: int) -> Entry:
        return Entry(seat, 0)

    def _choices(self) -> list[str]:
        return ["bust", "wipeout"] if self.game.two_dice and not self.game.wipeout else ["bust"]

    def _effect(self, entry: Entry) -> EntryEffect:
        one_point = PigState((1,) * self.seats)
        is_kept = self.game.advance(*self._as_move(one_point, entry)).totals[entry.seat]
        return {"adds": 0} if is_kept else {"sets": 0}

    def _end(self) -> PadEnd:
        return {"at": self.game.goal, "after_round": self.game.equal_turns}

    def narrate_entry(self, entry: Entry, player: str, before: PigState, after: PigState) -> str:
        said = {"player": player, "total": after.totals[entry.seat]}
        if entry.points:
            return msg("{player} banked {points}, total {total}.", points=entry.points, **said)
        if after.totals[entry.seat] < before.totals[entry.seat]:
            return msg("{player} went bust, back to {total}.", **said)
        return msg("{player} went bust, still {total}.", **said)

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> PigPadScene:
        columns, step = self._turn_columns(state, last)
        points: PointsRange = {"least": self._least, "most": _MOST_BANKED}
        return {**columns, "points": points, "board": self.game.scene(state.position, step)}


class RacePad(TurnsPad):
    game: Race
    move_help: ClassVar = {"4": msg("the die that was thrown")}

    def _parse(self, seat: int, words: str) -> Entry:
        return Entry(seat, parse_dice(words.removeprefix("roll"), 1)[0])

    def is_possible_total(self, total: int) -> bool:
        return total <= self.game.length and total not in self.game.holes

    def _text(self, entry: Entry) -> str:
        return str(entry.points)

    def words(self, entry: Entry) -> str:
        return self._text(entry)

    def _as_move(self, position: RaceState, entry: Entry) -> tuple[RaceState, Move, Dice]:
        return RaceState(position.pawns, entry.seat), ROLL, (entry.points,)

    def _pass(self, seat: int) -> Entry:
        return Entry(seat, FACES[0])

    def _choices(self) -> list[str]:
        return list(map(str, FACES))

    def _effect(self, entry: Entry) -> EntryEffect:
        pawns = None, *range(self.game.length)
        return {"leads": [self.game.moved(pawn, entry.points) for pawn in pawns]}

    def _end(self) -> PadEnd:
        return {"at": self.game.length, "after_round": False}

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> RacePadScene:
        columns, step = self._turn_columns(state, last)
        return {**columns, "points": None, "board": self.game.scene(state.position, step)}
