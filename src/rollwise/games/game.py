"""The interface of every game. A game is pure: it draws no random number and reads no clock."""

import json
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypedDict, TypeVar

from rollwise.games.bounds import few, short
from rollwise.games.errors import IllegalMoveError, UnreadableError, about
from rollwise.games.head_starts import HEAD_STARTS, as_stored, listed_head_starts, parse_head_start
from rollwise.games.options import Option
from rollwise.games.parsing import FACES, Dice, did_you_mean, parse_dice, quote, suggest, tidy
from rollwise.text.messages import joined, listed, msg

Json = dict[str, Any]


#: Words for the moves that several games share. Other kinds of move override `Move.words`.
_COMMON_MOVES = {"roll": msg("roll"), "hold": msg("hold")}


class Move(str):
    """A move is its own text, so it reads the same in a terminal, in Python and in JSON."""

    __slots__ = ()

    @property
    def words(self) -> str:
        """The move as it is written in a sentence. In English, a player may type this too."""
        return _COMMON_MOVES.get(self) or str(self)


ROLL = Move("roll")
_OVER, _A_MOVE = msg("The game is over."), msg("a move")


class State(Protocol):
    """A frozen position."""

    @property
    def to_move(self) -> int | None:
        """The seat whose turn it is, from 0, or None once the game is over."""


S = TypeVar("S", bound=State)


class Step(NamedTuple, Generic[S]):
    """One move as it was played."""

    seat: int
    before: S
    move: Move
    dice: Dice
    after: S


class Scene(TypedDict):
    """All that a screen needs to draw a position. Each game and each pad adds its own keys."""


class Game(ABC, Generic[S]):
    """One game under one choice of rules, for a number of seats."""

    name: ClassVar[str]
    #: Its name for players, and a line that says what it is. Both are messages.
    title: ClassVar[str]
    pitch: ClassVar[str]
    seat_counts: ClassVar[range] = range(2, 9)
    options: ClassVar[tuple[Option, ...]] = ()
    #: The named rule sets that its `rules` option accepts, each with the game's title under it.
    rule_sets: ClassVar[Mapping[str, str]] = {}
    #: Each kind of move, with what it does.
    move_help: ClassVar[Mapping[str, str]]
    #: False for a game of pure chance, where nothing that a coach says can help.
    has_choices: ClassVar[bool] = True
    #: Whether one person who plays bots starts every rematch. If not, the next seat starts it.
    person_starts: ClassVar[bool] = False

    def __init__(self, seats: int) -> None:
        if type(seats) is not int or seats not in self.seat_counts:
            low, high = self.seat_counts[0], self.seat_counts[-1]
            raise UnreadableError(
                msg(
                    "{game} takes {low} to {high} seats, not {given}.",
                    game=self.title,
                    low=low,
                    high=high,
                    given=quote(seats),
                )
            )
        self.seats = seats
        #: By seat. They are no part of `rules`, which are the same for everybody.
        self.head_starts = (0,) * seats

    @classmethod
    def from_rules(cls, rules: Mapping[str, object], seats: int | None = None) -> Self:
        """The game for a mapping of option names to values. A value of None means the default.

        The mapping may also have `head_starts`, as `with_head_starts` takes them.
        """
        chosen = options_given(rules, msg("rules"))
        head_starts = listed_head_starts(chosen.pop(HEAD_STARTS, []))
        if head_starts and seats is None:
            seats = max(len(head_starts), 2)
        known = [option.name for option in cls.options]
        for name in chosen:
            if name not in known:
                has = listed(each.replace("_", "-") for each in known) or msg("none")
                raise UnreadableError(
                    msg(
                        "{game} has no rule {given}. It has {rules}.",
                        game=cls.title,
                        given=quote(name.replace("_", "-")),
                        rules=has,
                    )
                )
        game = cls(**chosen) if seats is None else cls(seats=seats, **chosen)
        return game.with_head_starts(head_starts)

    @property
    def possible_head_starts(self) -> Sequence[int]:
        """Every head start that a seat may have, from 0 up. `start` or `scores` must add it."""
        return (0,)

    def with_head_starts(self, given: Sequence[object]) -> Self:
        """This game with a head start for each seat; 0 for any left out. Raises UnreadableError.

        >>> from rollwise import Pig
        >>> Pig().with_head_starts([0, 11]).start().totals
        (0, 11)
        """
        with about(HEAD_STARTS):
            if len(given) > self.seats:
                raise UnreadableError(msg("There are more head starts than seats."))
        found = [0] * self.seats
        for seat, each in enumerate(given):
            with about(f"{HEAD_STARTS}.{seat}"):
                found[seat] = parse_head_start(each, self.possible_head_starts, self.seats)
        if tuple(found) == self.head_starts:
            return self
        game = copy(self)
        vars(game).pop("_key", None)  # It was cached with the old head starts.
        game.head_starts = tuple(found)
        return game

    def resized(self, seats: int) -> Self:
        """These rules for so many seats. A new number of seats has no head starts."""
        return self if seats == self.seats else self.from_rules(self.rules, seats)

    def for_seats(self, seats: Sequence[int]) -> Self:
        """The game for some of these seats, in a new order. Each keeps its head start."""
        if list(seats) == list(range(self.seats)):
            return self
        head_starts = [self.head_starts[at] for at in seats if len(seats) > 1]
        return self.resized(len(seats)).with_head_starts(head_starts)

    def own_score(self, seat: int, score: int) -> int:
        """A score without its head start, as it counts for bests and means."""
        return max(score - self.head_starts[seat], 0)

    @classmethod
    def from_stored_rules(cls, rules: Mapping[str, object], seats: int | None = None) -> Self:
        """The game whose `stored_rules` these are, whichever release wrote them."""
        return cls.from_rules(rules, seats)

    @classmethod
    def read_files(cls, rules: Mapping[str, object]) -> Json:
        """If the rules name a rule file, replace its name by its contents. Raises UnreadableError.

        Only the command line and the library call this, since a request must never read a file.
        """
        return dict(rules)

    @classmethod
    def from_rule_file(cls, text: str, seats: int | None = None) -> Self:
        """The game for the text of a rule file. Raises UnreadableError."""
        raise UnreadableError(msg("{game} has no rule files.", game=cls.title))

    @classmethod
    def familiar_rules(cls) -> Json:
        """The rules to offer a newcomer first. They may depend on the reader's language."""
        return {}

    @classmethod
    def edition_of(cls, rule_set: str) -> int:
        """The version number of one of the `rule_sets`. It rises when that set's rules change."""
        return 1

    @property
    def rule_file(self) -> str | None:
        """The rules in force as the text of a file, if the game has such files."""
        return None

    @property
    @abstractmethod
    def rules(self) -> Json:
        """The rules in force, as `from_rules` takes them."""

    @property
    def chosen_rules(self) -> Json:
        """The `rules` for a form to edit. A default that depends on another rule is left out.

        For example, the race's usual holes depend on its length.
        """
        return self.rules

    @property
    def stored_rules(self) -> Json:
        """The `rules` to store. They give this same game even after a named rule set changes.

        They include any head starts.
        """
        return self.rules | as_stored(self.head_starts)

    @property
    @abstractmethod
    def variant(self) -> str:
        """The rules in a few words of English, such as "to 100". It is `variant` in JSON.

        It is for scripts, and is never translated. Players read `heading` and `rule_notes`.
        """

    @property
    def standard_rules(self) -> Json:
        """The `rules` that statistics are grouped by. A lone player's target is left out."""
        return self.rules

    @property
    def heading(self) -> str:
        """What its players call the game under these rules, such as Yatzy."""
        return self.title

    @property
    def rule_notes(self) -> list[str]:
        """Short phrases, such as "wipeout", for the rules that `heading` does not imply."""
        return [self.variant]

    @abstractmethod
    def start(self) -> S:
        """The position before the first move."""

    @abstractmethod
    def legal_moves(self, state: S) -> tuple[Move, ...]:
        """Every move that may be made now; none once the game is over."""

    @abstractmethod
    def advance(self, state: S, move: Move, dice: Dice) -> S:
        """The next position. For speed, it trusts that a Move is legal and that the dice fit it.

        Given plain text instead of a Move, it must return `self.play(...)`, which checks both.
        """

    @abstractmethod
    def scores(self, state: S) -> tuple[int, ...]:
        """Each seat's score so far."""

    @abstractmethod
    def how_to_play(self) -> list[str]:
        """The rules in force, as a list of paragraphs."""

    @abstractmethod
    def narrate(self, step: Step[S], player: str) -> str:
        """What happened, in a sentence."""

    @abstractmethod
    def scene(self, state: S, last: Step[S] | None = None) -> Scene:
        """All that a screen needs to draw a position, so that screens need not know the rules."""

    @abstractmethod
    def figures(self, steps: Sequence[Step[S]], seat: int) -> list[tuple[str, int]]:
        """One seat's figures for the text record of a game, in English: ("Turns", 12)."""

    def dice_needed(self, state: S, move: str) -> int:
        """How many dice a legal move throws. Raises as `check` does for any other text."""
        if not isinstance(move, Move):
            move = self.check(state, move)
        return int(move == ROLL)

    def parse_throw(self, state: S, move: str, typed: object) -> Dice:
        """The dice of a legal move, as typed by somebody with real dice. Raises UnreadableError."""
        return parse_dice(typed, self.dice_needed(state, move))

    def refusal(self, state: S, move: str) -> str:
        """Why an illegal move is not allowed. Raises UnreadableError if it is no move at all."""
        read = self._read(move)
        return _OVER if state.to_move is None else self._refusal(state, read)

    def _refusal(self, state: S, move: Move) -> str:
        legal = (each.words for each in self.legal_moves(state))
        return msg("You cannot {move} now: {legal}.", move=move.words, legal=listed(legal, "or"))

    def move_words(self, move: str) -> str:
        """A move as it is written in a sentence: "reroll all five" for the move "keep"."""
        return self._read(move).words

    def worded(self, state: S, moves: Sequence[Move]) -> Sequence[Move]:
        """The same legal moves, with `words` that fit the position: "score 0 in full house"."""
        return moves

    def caution(self, state: S, move: str) -> str | None:
        """A warning, if a legal move is probably a mistake, such as rolling when holding wins."""
        legal = move if isinstance(move, Move) else self.check(state, move)
        return self.cautions(state, [legal]).get(legal)

    def cautions(self, state: S, moves: Sequence[Move]) -> dict[str, str]:
        """Those of some legal moves that are probably mistakes, each with its warning."""
        return {}

    def parse_move(self, text: str) -> Move:
        """The move that somebody typed. Raises UnreadableError."""
        word = tidy(as_text(text))
        for move in self.move_help:
            if word in (move, move[0]):
                return Move(move)
        guess = suggest(word, self.move_help)
        moves = listed(self.move_help, "or")
        fix = did_you_mean(guess) if guess else msg("Type {moves}.", moves=moves)
        raise UnreadableError(joined([msg("{given} is not a move.", given=quote(text)), fix]))

    def check(self, state: S, move: str) -> Move:
        """The legal move that some text means. Raises UnreadableError or IllegalMoveError."""
        move = as_text(move)
        if state.to_move is None:
            raise IllegalMoveError(_OVER)
        legal = self.legal_moves(state)
        try:
            return legal[legal.index(move)]
        except ValueError:
            pass
        if (move := self.parse_move(move)) not in legal:
            raise IllegalMoveError(self.refusal(state, move))
        return legal[legal.index(move)]

    def _read(self, move: str) -> Move:
        """The move that some text means, legal or not. Raises UnreadableError."""
        return move if isinstance(move, Move) else self.parse_move(move)

    def play(self, state: S, move: str, dice: Iterable[int] | str = ()) -> S:
        """The position after a move and the dice that it threw.

        Raises UnreadableError for a typo or the wrong dice, and IllegalMoveError for a move
        that the rules do not allow.
        """
        legal = self.check(state, move)
        return self.advance(state, legal, parse_dice(dice, self.dice_needed(state, legal)))

    def outcomes(self, state: S, move: str) -> dict[S, float]:
        """Every position that a move may lead to, with its chance. Raises as `play` does."""
        legal = self.check(state, move)
        throws = list(product(FACES, repeat=self.dice_needed(state, legal)))
        ways = Counter(self.play(state, legal, dice) for dice in throws)
        return {after: count / len(throws) for after, count in ways.items()}

    def winners(self, state: S) -> tuple[int, ...]:
        """The seats with the top score once the game is over: several are a tie."""
        if state.to_move is not None:
            return ()
        scores = self.scores(state)
        return tuple(seat for seat, score in enumerate(scores) if score == max(scores))

    def next_seat(self, seat: int) -> int:
        """The seat that moves after this one."""
        return (seat + 1) % self.seats

    @cached_property
    def _key(self) -> tuple[tuple[int, ...], str]:
        return self.head_starts, json.dumps(self.rules)

    def __repr__(self) -> str:
        rules = "".join(f"{name}={value!r}, " for name, value in self.rules.items())
        more = f".with_head_starts({list(self.head_starts)})" * any(self.head_starts)
        return f"{type(self).__name__}({rules}seats={self.seats}){more}"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._key == self._key

    def __hash__(self) -> int:
        return hash(self._key)


def as_text(move: object) -> str:
    """What was given as a move, if it is text. Raises UnreadableError."""
    if not isinstance(move, str):
        raise UnreadableError(
            msg("A move is text, such as 'roll', not {given}.", given=quote(move))
        )
    return short(move, _A_MOVE)


def options_given(options: Mapping[str, object], what: str) -> Json:
    """The options that have a value, by their names in Python. Raises UnreadableError."""
    pairs = few(options.items(), what)
    return {name.replace("-", "_"): value for name, value in pairs if value is not None}


T = TypeVar("T")


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """The tuple with one item changed."""
    return (*items[:index], item, *items[index + 1 :])


def rotated(items: Sequence[T], first: int) -> tuple[T, ...]:
    """The items starting from index `first`, and wrapping round. `-first` undoes that."""
    return (*items[first:], *items[:first])
