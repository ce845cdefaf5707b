"""A match is a log of events, which only grows: even an undo is an event."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, get_args

from rollwise.games.errors import IllegalMoveError, UnreadableError
from rollwise.games.game import Game, S, Step, replaced, rotated
from rollwise.games.parsing import Dice, parse_dice, parse_word, spaced
from rollwise.match import presence
from rollwise.match.dice import DiceSource, RealDice
from rollwise.match.result import result_sentence
from rollwise.match.seats import Seat
from rollwise.match.target import target_of, with_next_target
from rollwise.text.messages import msg, plural

MOST_EVENTS = 50_000

Kind = Literal["move", "undo", "redo", "join", "leave", "away", "back", "entropy", "rematch"]
#: The kinds of event that change the position. The rest happen around an online table.
PLAY = ("move", "undo", "redo")


class Event(NamedTuple):
    kind: Kind
    seat: int
    move: str = ""
    dice: Dice = ()
    #: On a score pad, the stamp of when it was entered. Two copies of a pad are merged by these.
    at: int = 0

    @staticmethod
    def from_list(fields: Sequence[Any]) -> "Event":
        """An event as JSON gives it back, with a list in place of each tuple."""
        return Event(*fields)._replace(dice=tuple(fields[3]))


class Moment(NamedTuple, Generic[S]):
    """A match just after one of its events."""

    event: Event | None
    state: S
    #: How many moves have been made and not taken back, and the latest of them.
    steps: int = 0
    last: Step[S] | None = None
    #: The move that this event took back.
    undone: Step[S] | None = None
    #: Whether this event is a move that a bot made for a person.
    stand_in: bool = False
    #: For each seat, how many of its moves so far a bot made for a person.
    stand_in_moves: tuple[int, ...] = ()


class _TakenBack(NamedTuple, Generic[S]):
    """What one undo removed, kept so that a redo can put it back."""

    steps: list[Step[S]]
    stand_in_steps: set[int]
    #: The match just before that undo.
    moment: Moment[S]


class Match(Generic[S]):
    """A game, who plays it, and what has happened so far.

    >>> from rollwise import Pig
    >>> match = Match(Pig(), [Seat("Ana"), Seat("Ben")])
    >>> match.play("roll", [5]), match.play("hold")
    (Step(...), Step(...))
    >>> match.tell(2)
    'Ana held 5, total 5.'
    >>> match.apply(match.undo_event())
    >>> match.state.turn_score, match.version
    (5, 3)
    >>> match.apply(match.redo_event())
    >>> match.scores
    (5, 0)
    """

    #: False on a pad, which records no choices. So no coach comments, and no undo counts as help.
    can_be_coached: ClassVar[bool] = True

    def __init__(
        self, game: Game[S], seats: Sequence[Seat], dice: DiceSource | None = None
    ) -> None:
        self.game = game
        self.seats = tuple(seats)
        self.dice = dice or DiceSource()
        #: The moves that have not been taken back, in order.
        self.steps: list[Step[S]] = []
        #: The match at each version. The first is the start, before any event.
        self.moments: list[Moment[S]] = [
            Moment(None, game.start(), stand_in_moves=(0,) * game.seats)
        ]
        #: How many dice have been thrown, less any real ones that were taken back.
        self.thrown = 0
        #: The indexes in `steps` of the moves that a bot made while it stood in for a person.
        self.stand_in_steps: set[int] = set()
        self._away: set[int] = set()
        #: One for each undo since the last move.
        self._taken_back: list[_TakenBack[S]] = []

    def copy(self) -> Self:
        """The match as it is now, untouched by later events."""
        other = copy(self)
        other.steps, other.moments = self.steps.copy(), self.moments.copy()
        other.stand_in_steps, other._away = self.stand_in_steps.copy(), self._away.copy()
        other._taken_back = self._taken_back.copy()
        return other

    def reseat(self, seats: Sequence[Seat]) -> None:
        """Replace the seats, for example after somebody has joined."""
        self.seats = tuple(seats)

    @property
    def version(self) -> int:
        """The number of events so far."""
        return len(self.moments) - 1

    @property
    def events(self) -> list[Event]:
        return [moment.event for moment in self.moments if moment.event]

    @property
    def state(self) -> S:
        return self.moments[-1].state

    @property
    def over(self) -> bool:
        return self.state.to_move is None

    @property
    def names(self) -> list[str]:
        return [seat.label for seat in self.seats]

    @property
    def people(self) -> list[int]:
        """The seats that are not bots'."""
        return [at for at, seat in enumerate(self.seats) if not seat.bot]

    @property
    def against_bots(self) -> bool:
        """Whether one person plays only bots."""
        return len(self.people) == 1 < len(self.seats)

    @property
    def real_dice(self) -> bool:
        return isinstance(self.dice, RealDice)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.game.scores(self.state)

    @property
    def winners(self) -> tuple[int, ...]:
        return self.game.winners(self.state)

    @property
    def result(self) -> str | None:
        """How the game ended, in a sentence."""
        return self.result_at(self.state)

    def result_at(self, state: S) -> str | None:
        if state.to_move is not None:
            return None
        scores, winners = self.listed_scores(state), self.game.winners(state)
        return result_sentence(self.names, winners, scores, target_of(self.game))

    def listed_scores(self, state: S) -> list[int | None]:
        """Each seat's score, or None where a pad's column was removed or does not count yet."""
        return list(self.game.scores(state))

    def stamped(self, event: Event) -> Event:
        """An event as it is to be stored, if it happens now."""
        return event

    def throw(self, count: int) -> Dice:
        """The dice that the next move gets from the match's source."""
        return self.dice.throw(count, self.thrown)

    def move_event(self, move: str, dice: Iterable[int] | str | None = None) -> Event:
        """The event for a move, not yet applied. Without dice, the match's source throws them."""
        legal = self.game.check(self.state, move)
        if dice is None:
            thrown = self.throw(self.game.dice_needed(self.state, legal))
        else:
            thrown = self.game.parse_throw(self.state, legal, dice)
        assert self.state.to_move is not None
        return Event("move", self.state.to_move, legal, thrown)

    def person_event(self, move: str, dice: Iterable[int] | str | None = None) -> Event:
        """`move_event` for a person, who must give the dice if they are real, and only then."""
        if dice and not self.real_dice:
            raise UnreadableError(msg("This table throws its own dice, so a move cannot give any."))
        legal = self.game.check(self.state, move)
        if self.real_dice and not dice and (needed := self.game.dice_needed(self.state, legal)):
            raise UnreadableError(
                plural(
                    "Say what you threw: {count} die.", "Say what you threw: {count} dice.", needed
                )
            )
        return self.move_event(legal, dice or None)

    def undo_event(self) -> Event:
        """The event that takes the last choice back, not yet applied. Raises IllegalMoveError."""
        return Event("undo", self.step_to_undo().seat)

    def redo_event(self) -> Event:
        """The event that puts the last undo's moves back. Raises IllegalMoveError."""
        return Event("redo", self.step_to_redo().seat)

    def step_to_undo(self) -> Step[S]:
        """The choice that an undo would take back now. Raises IllegalMoveError."""
        return self.steps[self._undo_from()]

    def step_to_redo(self) -> Step[S]:
        """The choice that a redo would put back now. Raises IllegalMoveError."""
        if not self._taken_back:
            raise IllegalMoveError(msg("Nothing has been taken back since the last move."))
        return self._taken_back[-1].steps[0]

    def _undo_from(self) -> int:
        """The index in `steps` of the choice to take back. Every later step goes with it."""
        if self.over and not (self.real_dice or self.against_bots):
            raise IllegalMoveError(msg("The game is over, so nothing can be taken back."))
        latest = reversed(range(len(self.steps)))
        index = next((at for at in latest if not self.seats[self.steps[at].seat].bot), None)
        if index is None:
            raise IllegalMoveError(msg("There is nothing to take back yet."))
        # A lone person may also undo the bots' later throws, since that harms no other person.
        checked = self.steps[index : index + 1] if self.against_bots else self.steps[index:]
        if not self.real_dice and any(step.dice for step in checked):
            raise IllegalMoveError(msg("A die has been thrown, and a throw cannot be taken back."))
        return index

    def preview(self, event: Event) -> Moment[S]:
        """The match as it would be after an event. Raises if the rules refuse the event."""
        if len(self.moments) > MOST_EVENTS:
            raise IllegalMoveError(
                msg("A game holds at most {most:,} events. Start a new one.", most=MOST_EVENTS)
            )
        if event.kind == "move":
            return self._after_move(event)
        if event.kind == "undo":
            return self._after_undo(event)
        if event.kind == "redo":
            self._expect_seat(event, self.step_to_redo().seat)
            moment = self._taken_back[-1].moment
        else:
            parse_word(event.kind, get_args(Kind), msg("kind of event"))
            moment = self.moments[-1]
        return moment._replace(event=event, undone=None, stand_in=False)

    def _after_undo(self, event: Event) -> Moment[S]:
        index, counts = self._undo_from(), self.moments[-1].stand_in_moves
        undone, last = self.steps[index], self.steps[index - 1] if index else None
        self._expect_seat(event, undone.seat)
        for at in self.stand_in_steps.intersection(range(index, len(self.steps))):
            seat = self.steps[at].seat
            counts = replaced(counts, seat, counts[seat] - 1)
        return Moment(event, undone.before, index, last, undone, stand_in_moves=counts)

    def _after_move(self, event: Event) -> Moment[S]:
        game, now, (kind, seat, text, given, at) = self.game, self.moments[-1], event
        state, counts = now.state, now.stand_in_moves
        move = game.check(state, text)
        self._expect_seat(event, state.to_move)
        dice = parse_dice(given, game.dice_needed(state, move))
        after = game.advance(state, move, dice)
        if stand_in := seat in self._away:
            counts = replaced(counts, seat, counts[seat] + 1)
        made, step = Event(kind, seat, move, given, at), Step(seat, state, move, dice, after)
        return Moment(made, after, len(self.steps) + 1, step, None, stand_in, counts)

    @staticmethod
    def _expect_seat(event: Event, seat: int | None) -> None:
        if event.seat != seat:
            raise IllegalMoveError(
                msg(
                    "That {kind} is seat {seat}'s, not seat {given}'s.",
                    kind=event.kind,
                    seat=seat,
                    given=event.seat,
                )
            )

    def apply(self, event: Event) -> None:
        """Add an event to the log. Raises, and changes nothing, if the rules refuse it."""
        moment = self.preview(event)
        if event.kind == "move":
            assert moment.last
            if moment.stand_in:
                self.stand_in_steps.add(len(self.steps))
            self.steps.append(moment.last)
            self.thrown += len(event.dice)
            self._taken_back.clear()
        elif event.kind == "undo":
            steps = self.steps[moment.steps :]
            stand_ins = self.stand_in_steps.intersection(range(moment.steps, len(self.steps)))
            self._taken_back.append(_TakenBack(steps, stand_ins, self.moments[-1]))
            self.thrown -= self._real_dice_in(steps)
            self.stand_in_steps -= stand_ins
            del self.steps[moment.steps :]
        elif event.kind == "redo":
            steps, stand_ins, _ = self._taken_back.pop()
            self.thrown += self._real_dice_in(steps)
            self.stand_in_steps |= stand_ins
            self.steps += steps
        elif event.kind == "away":
            self._away.add(event.seat)
        elif event.kind == "back":
            self._away.discard(event.seat)
        self.moments.append(moment)

    def _real_dice_in(self, steps: Iterable[Step[S]]) -> int:
        # Generated dice stay used up after an undo, because the player has seen them.
        return sum(len(step.dice) for step in steps) if self.real_dice else 0

    def play(self, move: str, dice: Iterable[int] | str | None = None) -> Step[S]:
        """Make a move in a match that is not stored. A stored one moves through its table."""
        self.apply(self.move_event(move, dice))
        return self.steps[-1]

    def rematch_order(self) -> tuple[int, ...]:
        """The seats that play the next game, in its order of play."""
        if any(self.game.head_starts):  # They were chosen for this order.
            return tuple(range(len(self.seats)))
        people = self.people
        first = people[0] if self.game.person_starts and len(people) == 1 else 1
        return rotated(range(len(self.seats)), first)

    def rematch_game(self) -> Game[Any]:
        """The next game, for the seats of `rematch_order`."""
        return with_next_target(self.game.for_seats(self.rematch_order()), self.scores)

    def player(self, seat: int, stand_in: bool = False) -> str:
        """Who acts at a seat, as a sentence names them."""
        name = self.seats[seat].label or msg("Somebody")
        return msg("{player}'s stand-in", player=name) if stand_in else name

    def narrate(self, step: Step[S]) -> str:
        return self.game.narrate(step, self.player(step.seat))

    def tell(self, version: int) -> str:
        """The event that led to a version, in a sentence; empty if players need not hear of it."""
        event, _, _, last, undone, stand_in, _ = self.moments[version]
        if event is None:
            return ""
        player = self.player(event.seat, stand_in)
        if undone and undone.dice:
            return msg(
                "{player} took back the throw of {dice}.", player=player, dice=spaced(undone.dice)
            )
        if undone:
            return msg(
                "{player} took back the choice to {move}.", player=player, move=undone.move.words
            )
        if event.kind == "move":
            assert last
            return self.game.narrate(last, player)
        if event.kind == "redo":
            assert last
            return msg("Back in place: {told}", told=self.narrate(last))
        players = [self.player(seat) for seat in range(len(self.seats))]
        return presence.sentence(event.kind, event.move, player, players)
