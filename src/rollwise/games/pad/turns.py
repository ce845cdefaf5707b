"""The pads of Pig and the race: a column of turns for each player."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import ROLL, Game, Json, Move, Step
from rollwise.games.pad.pad import Entries, Entry, Pad, PadState, changed, first_change, mended
from rollwise.games.parsing import FACES, Dice, parse_dice, parse_number, quote
from rollwise.games.pig import HOLD, LOSING_FACE, Pig, PigState
from rollwise.games.race import Race, RaceState
from rollwise.text.messages import joined, msg

#: Each entry works the whole game out again.
MOST_TURNS = 600
_MOST_BANKED = 2000


class TurnsPad(Pad):
    _ends_early = True

    @abstractmethod
    def _parse(self, seat: int, words: str) -> Entry:
        """Raises UnreadableError."""

    @abstractmethod
    def _text(self, entry: Entry) -> str:
        """An entry as `_parse` takes it."""

    @abstractmethod
    def _as_move(self, position: Any, entry: Entry) -> tuple[Any, Move, Dice]:
        """The game's own last move of an entry's turn, with the state that it is made in."""

    @abstractmethod
    def _pass(self, seat: int) -> Entry:
        """A turn that changes nothing, for a player who has left."""

    @abstractmethod
    def _choices(self) -> list[str]:
        """The entries that take one tap."""

    @abstractmethod
    def _effect(self, entry: Entry) -> Json:
        """What such an entry does to a total: it `adds` to it, `sets` it, or `leads` elsewhere."""

    @abstractmethod
    def _end(self) -> Json:
        """The total `at` which the game ends, and whether that is only `after_round`."""

    def steps(self, entries: Entries, left: frozenset[int]) -> Iterator[Step[Any]]:
        """The game's own step for each entry, as far as the end of the game."""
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
            return Move(self._text(entry)), (*state.entries, entry)
        own = [at for at, entry in enumerate(state.entries) if entry.seat == seat]
        if not own:
            raise IllegalMoveError(msg("That player has had no turn yet."))
        number, _, rest = rest.removeprefix("turn ").partition(" ")
        turn = len(own) if number == "last" else parse_number(number, 1, len(own), msg("The turn"))
        if verb == "clear":
            return Move(f"clear {turn}"), mended(state.entries, own[turn - 1], None)
        entry = self._parse(seat, rest)
        return Move(f"mend {turn} {self._text(entry)}"), mended(state.entries, own[turn - 1], entry)

    def narrate_entry(self, entry: Entry, player: str, before: Any, after: Any) -> str:
        return self.game.narrate(Step(entry.seat, *self._as_move(before, entry), after), player)

    def start_of_turn(self, state: PadState, seat: int) -> tuple[Game[Any], Any, Sequence[int]]:
        seats = self.playing(state.left)
        places = tuple(state.position[0][at] for at in seats)
        game = self.game.from_rules(self.rules, len(seats)) if state.left else self.game
        return game, type(state.position)(places, to_move=seats.index(seat)), seats

    def completions(self, state: PadState) -> list[str]:
        return self._choices()

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> Json:
        steps = list(self.steps(state.entries, state.left))
        columns: list[Json] = [
            {**self.column_scene(state, seat), "total": total, "turns": []}
            for seat, total in enumerate(self.scores(state))
        ]
        newest, changed_at = None, first_change(last) if last and changed(last)[1] else None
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
        return {
            "columns": columns,
            "choices": [
                {"entry": self._text(entry), "words": self.words(entry), **self._effect(entry)}
                for entry in (self._parse(0, text) for text in self._choices())
            ],
            "end": self._end(),
            "no_score": sorted(state.no_score),
            "points": None,
            "last": newest,
            "board": self.game.scene(state.position, steps[-1] if steps else None),
        }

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

    def _effect(self, entry: Entry) -> Json:
        one_point = PigState((1,) * self.seats)
        is_kept = self.game.advance(*self._as_move(one_point, entry)).totals[entry.seat]
        return {"adds": 0} if is_kept else {"sets": 0}

    def _end(self) -> Json:
        return {"at": self.game.goal, "after_round": self.game.equal_turns}

    def narrate_entry(self, entry: Entry, player: str, before: PigState, after: PigState) -> str:
        said = {"player": player, "total": after.totals[entry.seat]}
        if entry.points:
            return msg("{player} banked {points}, total {total}.", points=entry.points, **said)
        if after.totals[entry.seat] < before.totals[entry.seat]:
            return msg("{player} went bust, back to {total}.", **said)
        return msg("{player} went bust, still {total}.", **said)

    def scene(self, state: PadState, last: Step[PadState] | None = None) -> Json:
        return super().scene(state, last) | {"points": {"least": self._least, "most": _MOST_BANKED}}


class RacePad(TurnsPad):
    game: Race
    move_help: ClassVar = {"4": msg("the die that was thrown")}

    def _parse(self, seat: int, words: str) -> Entry:
        return Entry(seat, parse_dice(words.removeprefix("roll"), 1)[0])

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

    def _effect(self, entry: Entry) -> Json:
        # The first is for a pawn that is not in yet, and the rest are for blocks 0, 1, 2 and so on.
        pawns = None, *range(self.game.length)
        return {"leads": [self.game.moved(pawn, entry.points) for pawn in pawns]}

    def _end(self) -> Json:
        return {"at": self.game.length, "after_round": False}
