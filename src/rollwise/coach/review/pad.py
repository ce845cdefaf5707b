"""The review of a score pad.

A pad has only each turn's result, so the review cannot separate a turn's luck from its choices. The
one choice that it can grade is the box in Yacht, if the final dice were entered.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from rollwise.coach import coach_for
from rollwise.coach.account import Account, loss_for_the_win
from rollwise.coach.advice import SeatValues
from rollwise.coach.grades import GRADES
from rollwise.coach.review.results import PadTurn, Review, ReviewedMove
from rollwise.coach.verdict import judge
from rollwise.games.game import Game, Move
from rollwise.games.pad import Entry, Pad, PadState
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Score
from rollwise.match.pad import PadMatch
from rollwise.text.messages import joined, msg


def pad_review(match: PadMatch, with_chances: bool = True) -> Review:
    pad, coach = match.game, coach_for(match.game)

    def chances(state: PadState) -> SeatValues | None:
        wanted = with_chances and coach.unit == "points"
        found = coach.chances(state) if wanted else None
        return found.seats if found else None

    played = list(_turns(match))
    start_state = played[0][1] if played else _without(pad, pad.start(), match.state.left)
    turns: list[PadTurn] = []
    moves: list[ReviewedMove] = []
    for_the_win = [0.0] * pad.seats
    for entry, before, after in played:
        told = pad.narrate_entry(entry, match.player(entry.seat), before.position, after.position)
        was, values, wins = coach.values(before), coach.values(after), chances(after)
        verdict = None
        if choice := _choice_of_box(pad, before, entry):
            game, state, move = choice
            verdict = judge(game, state, move)
            for_the_win[entry.seat] += loss_for_the_win(coach_for(game), state, move)
        change = values[entry.seat] - was[entry.seat]
        graded = len(moves) if verdict else None
        turns.append(PadTurn(entry.seat, pad.words(entry), told, change, values, wins, graded))
        if verdict:
            moves.append(
                ReviewedMove(
                    len(moves), entry.seat, entry.dice, told, verdict, 0.0, values, values, wins
                )
            )
    starting_points = _starting_points(match, [before for _, before, _ in played])
    return Review(
        game=pad.name,
        variant=pad.variant,
        over=match.over,
        unit=coach.unit,
        exact=coach.exact,
        note=_note(match, bool(turns), coach.exact),
        start=coach.values(start_state),
        start_chances=chances(start_state) if turns else None,
        seats=_accounts(match, moves, starting_points, for_the_win),
        moves=moves,
        turns=turns,
    )


def _absences(match: PadMatch) -> dict[tuple[int, int], frozenset[int]]:
    """Who was absent during each turn, having left or not yet joined. Keyed by (seat, its turn)."""
    # On pads from earlier releases, a latecomer has a column from the start. Only the "join"
    # event tells when they came.
    to_come = {event.seat for event in match.events if event.kind == "join"}
    found = {}
    for was, now in pairwise(match.moments):
        assert now.event
        seat = now.event.seat
        if now.event.kind == "join":
            to_come.discard(seat)
        elif now.event.kind == "move" and _turns_had(now.state, seat) > _turns_had(was.state, seat):
            found[seat, _turns_had(now.state, seat)] = was.state.left | to_come
    return found


def _turns_had(state: PadState, seat: int) -> int:
    return sum(entry.in_turn and entry.seat == seat for entry in state.entries)


def _without(pad: Pad, state: PadState, absent: frozenset[int]) -> PadState:
    """The pad as it stands if just these seats are out of the game."""
    if absent == state.left:
        return state
    return state._replace(left=absent, position=pad.position(state.entries, absent))


def _turns(match: PadMatch) -> Iterator[tuple[Entry, PadState, PadState]]:
    """Each turn, with the pad before and after it. Only those playing at the time count."""
    pad, absences = match.game, _absences(match)
    before = pad.start()
    for entry, after in pad.turns(match.state):
        away = absences.get((entry.seat, _turns_had(after, entry.seat)), match.state.left)
        absent = (away | match.state.removed) - {entry.seat}
        before, after = _without(pad, before, absent), _without(pad, after, absent)
        yield entry, before, after
        before = after


def _starting_points(match: PadMatch, before_turns: list[PadState]) -> list[tuple[int, float]]:
    """For each seat: how many turns had been played when it joined, and its value then."""
    coach = coach_for(match.game)
    states = [*before_turns, match.state]
    found = []
    for seat in range(match.game.seats):
        first = next((at for at, state in enumerate(states) if seat not in state.left), 0)
        # A card is worth the same whenever it is begun, even if it was copied in whole.
        then = match.game.start() if coach.unit == "points" else states[first]
        found.append((first, coach.values(then)[seat]))
    return found


def _choice_of_box(
    pad: Pad, before: PadState, entry: Entry
) -> tuple[Game[Any], YachtState, Move] | None:
    """The position and the move that an entry stands for, if it can be graded."""
    # With saved rolls, what a box is worth depends on rolls that the pad was not told of.
    if not isinstance(pad, YachtPad) or not entry.dice or pad.ruleset.saved_rolls:
        return None
    game, state, _ = pad.start_of_turn(before, entry.seat)
    state = state._replace(dice=entry.dice, rolls_left=0)
    move = Score(pad.ruleset.boxes[entry.place].name)
    # An earlier entry may have been corrected since, so that these dice could not have gone there.
    return (game, state, move) if game.offers(state).get(move.box) == entry.points else None


def _accounts(
    match: PadMatch,
    moves: list[ReviewedMove],
    starting_points: list[tuple[int, float]],
    for_the_win: list[float],
) -> list[Account]:
    coach = coach_for(match.game)
    end, found = coach.values(match.state), []
    for seat, name in enumerate(match.names):
        choices = [move.verdict for move in moves if move.seat == seat and move.verdict.choice]
        joined_after, start = starting_points[seat]
        grades, loss = [each.grade for each in choices], sum((each.loss for each in choices), 0.0)
        found.append(
            Account(
                name=name,
                unit=coach.unit,
                exact=coach.exact,
                expected=start,
                luck=end[seat] - start + loss,
                gifts=0.0,
                loss=loss,
                result=end[seat],
                decisions=len(choices),
                grades={grade: grades.count(grade) for grade in GRADES},
                over=match.over and seat not in match.state.left,
                for_the_win=for_the_win[seat],
                luck_includes_play=match.game.has_choices,
                left=seat in match.state.gone,
                joined_after=joined_after,
                head_start=match.game.head_starts[seat] * (coach.unit == "points"),
            )
        )
    return found


def _note(match: PadMatch, has_turns: bool, exact: bool) -> str:
    if not match.game.has_choices:
        said = msg("Each turn's change is all luck.")
    elif match.steps and not has_turns:
        said = msg("Only the finished cards are known, so luck and play cannot be told apart.")
    else:
        said = msg(
            "The pad did not see the throws, so each turn's change is luck and play together."
        )
    return joined([said, None if exact else msg("The values are estimates.")])
