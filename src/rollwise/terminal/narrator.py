"""Showing a match as it goes: a sentence for each event, and the board when it is needed."""

import time
from collections.abc import Collection
from typing import Any, Generic

from rich.text import Text

from rollwise.coach import Chances, coach_for
from rollwise.games.game import S, Step
from rollwise.match import Match, Moment
from rollwise.match.challenge import ChallengeMatch
from rollwise.match.target import target_met
from rollwise.terminal.background_coach import BackgroundCoach
from rollwise.terminal.console import FAINT, colour, emphasised, say, show, width
from rollwise.terminal.game_help import game_heading
from rollwise.terminal.screens import View, screen_for
from rollwise.terminal.screens.dice import small_dice
from rollwise.terminal.streams import glyph, is_interactive
from rollwise.text.messages import joined, msg


class Narrator(Generic[S]):
    """Prints a match's events and boards, and remembers which it has printed."""

    def __init__(self, match: Match[S]) -> None:
        self.match = match
        self.screen = screen_for(match.game)
        self.background = BackgroundCoach(coach_for(match.game))
        #: Whether the coach comments on each choice.
        self.coaching = False
        #: Whether hints, the review and win chances may be seen now.
        self.coach_open = True
        self._told = match.version
        self._last_move_told = time.monotonic()
        self._legend_shown = False
        self._drawn: tuple[int, object] | None = None

    def view(self, version: int = -1) -> View[Any]:
        moment = self.match.moments[version]
        view = View.of(self.match.game, self.match.names, moment.state, moment.last)
        if self.match.real_dice:
            return view._replace(roll=msg("roll, and type what came up"))
        return view

    def show_title(self) -> None:
        """Show the title and, for a game that is under way, its last move."""
        game, steps = self.match.game, self.match.steps
        show(game_heading(game, self.match.names))
        if steps:
            say(self.match.narrate(steps[-1]), style=FAINT)

    def catch_up(self, own: Collection[int]) -> None:
        """Tell every event that has not been told. `own` are the seats played from here."""
        while self._told < self.match.version:
            self._told += 1
            moment, sentence = self.match.moments[self._told], self.match.tell(self._told)
            assert moment.event
            seat = moment.event.seat
            told = emphasised(sentence, (self.match.names[seat], colour(seat)))
            if moment.event.kind == "move":
                self._tell_move(moment, told, own)
            elif sentence:
                say(told)
            if moment.undone:
                self._drawn = None
                if self.match.moments[self._told - 1].steps > moment.steps + 1:
                    say(msg("The moves that followed it are taken back too."), style=FAINT)

    def _tell_move(self, moment: Moment[S], told: Text, own: Collection[int]) -> None:
        step, view = moment.last, self.view(self._told)
        assert step
        seat = self.match.seats[step.seat]
        automatic = bool(seat.bot or seat.away)
        typed_here = step.seat in own and not automatic
        if automatic and is_interactive():
            time.sleep(max(self._last_move_told + self.screen.pace - time.monotonic(), 0))
        self._last_move_told = time.monotonic()
        # Somebody who only watches is never asked for a move, so sees the board between turns.
        redraws = self.screen.redraws(view, typed_here) or (not own and view.between_turns)
        dice = () if redraws or typed_here else self.screen.inline_dice(view)
        if redraws or typed_here:
            show()
        say(small_dice(dice), " " * bool(dice), told)
        coached = self.coaching and self.background.coach.has_solver
        if coached and typed_here and len(self.match.game.legal_moves(step.before)) > 1:
            from rollwise.coach.review import judge
            from rollwise.terminal.reports.verdict import verdict_lines

            with self.background.waiting():
                verdict = judge(self.match.game, step.before, step.move)
            show(*verdict_lines(verdict, msg("Coach:")))
        self._tell_if_settled(step)
        if redraws:
            self.draw(self._told)

    def _tell_if_settled(self, step: Step[S]) -> None:
        """Say when a move before the last reaches the target, or puts it out of reach."""
        settled = self.background.coach.settled
        if step.after.to_move is not None and settled(step.after) and not settled(step.before):
            say(settled(step.after), style="bold")

    def draw(self, version: int = -1, again: bool = False) -> bool:
        """Show the board unless it was the last one shown, and say whether it was shown."""
        moment = self.match.moments[version]
        if self._drawn == (moment.steps, moment.state) and not again:
            return False
        self._drawn = moment.steps, moment.state
        view = self.view(version)
        show(*self.screen.board(view._replace(chances=self._chances(moment, view))))
        if (again or not self._legend_shown) and (legend := self.screen.legend(view)):
            say(legend, style=FAINT)
        self._legend_shown = True
        return True

    def _chances(self, moment: Moment[S], view: View[Any]) -> Chances | None:
        # In a game with no choices, win chances help nobody, so they are always shown.
        pure_chance = not self.match.game.has_choices
        is_open = self.coach_open or (pure_chance and not isinstance(self.match, ChallengeMatch))
        wanted = self.screen.shows_chances and is_open
        if not wanted or not self.background.started or view.to_move is None or len(view.names) < 2:
            return None
        if is_interactive():
            return self.background.chances(moment.state, wait=pure_chance)
        # A pipe always waits for them, and only between turns, so that its output does not vary.
        return self.background.chances(moment.state, wait=True) if view.between_turns else None

    def announce_result(self) -> None:
        self.draw()
        winners, star = self.match.winners, glyph("★", "*")
        style = f"bold {colour(winners[0])}" if len(winners) == 1 else "bold"
        show()
        missed = target_met(self.match.game, self.match.scores) is False
        say(joined([self.match.result] if missed else [star, self.match.result, star]), style=style)

    def sum_up(self, own: Collection[int]) -> None:
        """One sentence on luck and play, for the best placed of the seats played from here."""
        from rollwise.coach.review import accounts

        if self.background.coach.has_solver:
            with self.background.waiting():
                found = accounts(self.match)
            winners, scores = self.match.winners, self.match.scores
            seat = max(sorted(own) or winners, key=lambda at: (at in winners, scores[at]))
            # Under 80 columns, wrap even in a pipe. Otherwise a script gets whole sentences.
            tell = show if width() < 80 else say
            tell(found[seat].brief(to_player=len(own) == 1))
