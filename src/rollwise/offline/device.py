"""What a device's routes share: its one room and player, and the tables that are open."""

from collections.abc import Mapping
from math import inf
from typing import Any

from cachetools import LRUCache

from rollwise.coach import Coach, coach_for
from rollwise.games import Game, stored_game
from rollwise.games.game import Json
from rollwise.offline.store import OWNER, DeviceStore
from rollwise.offline.values import ValuesNeeded, loaded
from rollwise.people import stats, summaries
from rollwise.people.targets import guessed_target, record_to_beat, usual_target
from rollwise.tables import bots, coaching, views
from rollwise.tables.bots import wants_values
from rollwise.tables.errors import DamagedGameError
from rollwise.tables.player import Player
from rollwise.tables.room import EVERY_TABLE, Room
from rollwise.tables.table import Table

#: The engine answers nothing else while it reviews, so the statistics take so many games at a time.
_REVIEWS_AT_A_TIME = 5


class Device:
    def __init__(self) -> None:
        self.store = DeviceStore()
        self.room = Room(self.store)
        self.player = Player(self.room, OWNER, is_owner=True)
        self.bots_due: list[str] = []
        #: The games whose values were looked for and not found; and those that an answer lacked.
        self.unsolved: set[Game[Any]] = set()
        self.to_solve: dict[Game[Any], Coach[Any, Any]] = {}
        self._open: LRUCache[str, Table] = LRUCache(8)

    def load(self, texts: Mapping[str, str | None]) -> None:
        self.store.load(texts)
        for id in texts:
            self._open.pop(id, None)

    def table(self, id: str) -> Table:
        if id in self._open:
            self._open[id].refresh()
        else:
            self._open[id] = self.room.table(id)
        return self._open[id]

    def coached(self, id: str) -> Table:
        """The table, once its coach has its values."""
        loaded((table := self.table(id)).coach)
        return table

    def reviewable(self, id: str) -> Table:
        """As `coached`. An estimate of how perfect games fall takes the values for two seats."""
        table = self.coached(id)
        if table.row.over and table.coach.distribution_seconds:
            game = stored_game(table.row.game, table.row.rules)
            loaded(coach_for(game.from_rules(game.standard_rules, 2)))
        return table

    def has_values(self, coach: Coach[Any, Any]) -> bool:
        """For what does not wait for a solve. If one is needed, it is run in the background."""
        if coach.ready or not coach.has_solver:
            return True
        if coach.game not in self.unsolved:
            raise ValuesNeeded(coach, waits=False)
        self.to_solve[coach.game] = coach
        return False

    def move_bot(self, table: Table) -> None:
        if wants_values(table) and not self.has_values(table.coach):
            bots.move(table, table.coach.bot_meanwhile(bots.level(table))(table.match.state))
        else:
            bots.move(table)

    def warning(self, id: str, move: str) -> coaching.WarningView:
        """A move waits for this, so it goes without while the rules are being solved."""
        if self.has_values((table := self.table(id)).coach):
            return coaching.warning(table, move)
        return {"version": table.row.version, "warning": None}

    def target(self, coach: Coach[Any, Any], player: str, wait: bool) -> Json:
        asked = self.room, coach.game, player, EVERY_TABLE
        if record_to_beat(*asked) is None:
            if not (wait or self.has_values(coach)):
                return guessed_target(coach)
            loaded(coach)
        return usual_target(*asked)

    def view(self, table: Table) -> Json:
        if table.bot_due:
            self.bots_due.append(table.id)
        return {**views.table_now(table, 0, 0), **self.player.own_view(table)}

    def views_since(self, table: Table, seen: int) -> list[Json]:
        earlier = range(seen + 1, table.row.version)
        found = [dict(views.table_at(table, version)) for version in earlier]
        return [*found, self.view(table)] if seen < table.row.version else []

    def statistics(self, name: str | None) -> Json:
        left_out = self.summarise_new_games(_REVIEWS_AT_A_TIME)
        return stats.added_up(self.room, name, EVERY_TABLE, left_out)

    def summarise_new_games(self, most: float = inf) -> list[str]:
        """Review some newly finished games, and give a sentence for each game that is damaged.

        The others, and any whose rules are not solved, get only their results for now.
        """
        left_out = [error.message for error in self.store.damaged.values()]
        uncounted = set(self.store.unsummarised(EVERY_TABLE, summaries.RESULTS_ONLY))
        for id in summaries.new_games(self.room, EVERY_TABLE):
            try:
                if id in uncounted and not summaries.needs_review(self.table(id).match):
                    summaries.summarise(self.table(id))
                elif most > 0 and self.has_values(self._coach_of(id)):
                    summaries.summarise(self.table(id))
                    most -= 1
                elif id in uncounted:
                    summaries.summarise_results(self.table(id))
            except DamagedGameError as error:
                left_out.append(error.message)
        return left_out

    def _coach_of(self, id: str) -> Coach[Any, Any]:
        """Without replaying the game."""
        row = self.store.row(id)
        return coach_for(stored_game(row.game, row.rules, len(row.seats)))
