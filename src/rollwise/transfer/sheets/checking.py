"""Checking one game of a sheet: who played it, and whether its cards are sound."""

import json
from collections.abc import Collection
from contextlib import suppress
from operator import add

from rollwise.games.errors import UnreadableError
from rollwise.games.pad.box_points import possible_totals
from rollwise.games.parsing import quote
from rollwise.games.yacht import Yacht
from rollwise.match.details import parse_note
from rollwise.match.seats import parse_name
from rollwise.text.messages import msg
from rollwise.transfer.problems import FATAL, Problem
from rollwise.transfer.sheets.answers import Answers, DoubtError
from rollwise.transfer.sheets.cards import WrittenCard
from rollwise.transfer.sheets.game import SheetGame
from rollwise.transfer.sheets.headings import Headings
from rollwise.transfer.sheets.lines import player_or_not
from rollwise.transfer.sheets.passed_over import PassedOver
from rollwise.transfer.sheets.runs import MOST_CELLS, Run


class Checker:
    def __init__(
        self, answers: Answers, accepted: Collection[str], headings: Headings, unused: PassedOver
    ) -> None:
        self._answers, self._accepted = answers, accepted
        self._headings, self._unused = headings, unused

    def checked(
        self, game: SheetGame, run: Run, yacht: Yacht, is_doubted: bool
    ) -> SheetGame | None:
        """The game with its cards, or with none if it is left out. None if it is no game at all.

        `is_doubted` is for a tab that may hold something else. Raises DoubtError.
        """
        if run.size > MOST_CELLS:
            return left_out(game, msg("This game has more rows than any game could fill."))
        every = [
            WrittenCard(yacht, run.tab, name, cells, self._answers.assume, self._accepted)
            for name, *cells in run.cards.values()
        ]
        cards = [
            card
            for card in every
            if not card.is_absent and (game.has_own_id or self._is_a_player(card, every))
        ]
        boxes = sum(len(card.points) for card in cards)
        if not cards or (is_doubted and sum(card.sound_boxes for card in cards) < boxes / 2):
            for card in every:
                self._unused.add("no card", run.tab, card.name.text or run.label or "?")
            return None
        names = tuple(self._name(card, game.has_own_id) for card in cards)
        problems = [*game.problems, *_absent(every), *self._problems(cards, yacht)]
        game = game._replace(problems=problems)
        if len(cards) not in yacht.seat_counts:
            most = yacht.seat_counts[-1]
            return left_out(game, msg("A game has at most {most} players.", most=most))
        if any(problem.kind in FATAL for problem in problems):
            return game
        totals, note = tuple(card.total for card in cards), ""
        with suppress(UnreadableError):
            note = parse_note(run.about.get("note", ""))
        if not note and run.about.get("note"):
            self._unused.add("text", run.tab, run.about["note"])
        whole = [(*(each or 0 for each in e.card.boxes), e.card.extra) for e in cards if e.card]
        points = tuple(whole) if len(whole) == len(cards) else tuple(zip(totals))
        if any(yacht.head_starts):
            if len(whole) != len(cards) or len(cards) != yacht.seats:
                return left_out(
                    game, msg("A game with head starts needs each player's whole card.")
                )
            totals = tuple(map(add, totals, yacht.head_starts))
        rules = json.dumps(yacht.stored_rules)
        return game._replace(rules=rules, names=names, cards=points, totals=totals, note=note)

    def _is_a_player(self, card: WrittenCard, every: list[WrittenCard]) -> bool:
        """Whether a card that has no name, or one such as "Max", is somebody's."""
        name = card.name.text
        if name and not self._headings.label(name).may_be_a_name:
            return True
        if card.points and card.sound_boxes < len(card.game.ruleset.boxes) / 2:
            self._unused.add("no card", card.tab, name or msg("Row {row}", row=str(card.name.row)))
            return False
        others = [each.points for each in every if each is not card and each.card]
        for best in (max, min) if name and card.card and len(others) > 1 else ():
            if all(p == best(each[at] or 0 for each in others) for at, p in card.points.items()):
                raise player_or_not(name)
        return True

    def _name(self, card: WrittenCard, is_exported: bool) -> str:
        """The name as the sheet has it. Raises DoubtError if the sheet has no place for one."""
        name, tab = card.name.text, card.tab or "?"
        if not name and card.name.column is None:
            name = self._answers.people.get(tab, "")
        if not name and card.name.column is None:
            in_tab = msg("The cards of {tab} have no name. Whose are they?", tab=quote(tab))
            text = in_tab if card.tab else msg("These cards have no name. Whose are they?")
            raise DoubtError(text, "people", about=tab)
        try:
            if not is_exported and name.startswith("#") and name.endswith(("!", "?", "N/A")):
                raise UnreadableError(msg("{given} is a formula's error.", given=quote(name)))
            return parse_name(name)
        except UnreadableError as error:
            card.problems.clear()  # Cards with no name run together, so their boxes would clash.
            card.note("unreadable", error.message, card.name)
            return name

    def _problems(self, cards: list[WrittenCard], yacht: Yacht) -> list[Problem]:
        has_boxes = any(card.points for card in cards)
        for card in (card for card in cards if not card.card):
            cell = card.cells[-1]._replace(role="total")
            if any(problem.kind in FATAL for problem in card.problems):
                continue
            if card.total not in possible_totals(yacht.ruleset):
                text = msg(
                    "Nobody can end a game of {game} with {total}.",
                    game=yacht.heading,
                    total=card.total,
                )
                card.note("impossible", text, cell)
            elif has_boxes and not card.points:
                card.note("accepted", msg("This card has only its total."), cell)
        return [problem for card in cards for problem in card.problems]


def _absent(cards: list[WrittenCard]) -> list[Problem]:
    text = msg("This card has no points, so its player did not play.")
    absent = (card for card in cards if card.is_absent)
    return [Problem("absent", text, e.cells[0].row, e.name.text, tab=e.tab) for e in absent]


def left_out(game: SheetGame, why: str) -> SheetGame:
    return game._replace(problems=[Problem("unreadable", why, game.row, tab=game.tab)])
