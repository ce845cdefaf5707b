"""The records of a period: the highest card, most five alike, and the longest run of wins."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from rollwise.people.results import Finish, Result, rule_set_of, title_of
from rollwise.text.messages import msg

RecordKind = Literal["card", "five_alike", "five_alike_in_a_game", "streak"]


class RecordView(TypedDict):
    kind: RecordKind
    title: str
    #: Everybody who has reached it, in the order that they did.
    names: list[str]
    value: int
    #: The game in which it was first reached.
    id: str
    started: float
    #: Who reached it in that game, and the record that they broke, if there was one.
    set_by: list[str]
    previous: int | None


@dataclass(slots=True)
class _Record:
    #: The least that is worth telling.
    value: int
    holders: dict[str, str] = field(default_factory=dict)
    id: str = ""
    started: float = 0
    set_by: list[str] = field(default_factory=list)
    previous: int | None = None

    def add(self, value: int, finish: Finish, result: Result) -> None:
        if value > self.value or not self.holders:
            if self.holders and self.id != result.id:
                self.previous = self.value
            self.set_by = []
            self.value, self.holders, self.id, self.started = value, {}, result.id, result.started
        self.holders[finish.key] = finish.name
        if self.id == result.id:
            self.set_by.append(finish.name)


class Records:
    """Games must be added oldest first."""

    def __init__(self) -> None:
        #: For each rule set of Yacht, since their cards do not compare.
        self._cards: dict[str, _Record] = {}
        self._five_alike, self._in_a_game, self._streak = _Record(1), _Record(2), _Record(2)
        self._thrown, self._wins_in_a_row = Counter[str](), Counter[str]()

    def add(self, result: Result) -> None:
        card = None
        if result.game.rule_sets:
            name = rule_set_of(result.game)
            card = self._cards.get(name) or self._cards.setdefault(name, _Record(1))
        for finish in result.finishes:
            if finish.is_bot:
                continue
            if card and finish.score >= card.value:
                card.add(finish.score, finish, result)
            if finish.five_alike:
                self._add_five_alike(finish, result)
            if result.is_contest:  # A tie ends a streak, and a game alone does not.
                wins = self._wins_in_a_row[finish.key] + 1 if finish.won == 1 else 0
                self._wins_in_a_row[finish.key] = wins
                if wins >= self._streak.value:
                    self._streak.add(wins, finish, result)

    def _add_five_alike(self, finish: Finish, result: Result) -> None:
        self._thrown[finish.key] += finish.five_alike
        counts = (self._five_alike, self._thrown[finish.key]), (self._in_a_game, finish.five_alike)
        for record, count in counts:
            if count >= record.value:
                record.add(count, finish, result)

    def as_json(self) -> list[RecordView]:
        records: list[tuple[RecordKind, str, _Record]] = [
            *(
                ("card", msg("Highest card in {game}", game=title_of(name)), record)
                for name, record in self._cards.items()
            ),
            ("five_alike", msg("Most five alike"), self._five_alike),
            ("five_alike_in_a_game", msg("Most five alike in one game"), self._in_a_game),
            ("streak", msg("Most wins in a row"), self._streak),
        ]
        return [
            {
                "kind": kind,
                "title": title,
                "names": list(record.holders.values()),
                "value": record.value,
                "id": record.id,
                "started": record.started,
                "set_by": list(record.set_by),
                "previous": record.previous,
            }
            for kind, title, record in records
            if record.holders
        ]
