"""The caller in the app. When it lacks solved values, the worker gets them and asks again."""

from collections.abc import Mapping
from typing import Any

from rollwise.api.local import LocalCaller
from rollwise.coach import Coach, coach_for
from rollwise.games import Game, stored_game
from rollwise.offline.store import DeviceStore
from rollwise.offline.values import ValuesNeeded
from rollwise.tables import bots, views
from rollwise.tables.player import PlayerTableView
from rollwise.tables.table import Table


class Device(LocalCaller):
    store: DeviceStore
    works_in_background = True

    def __init__(self) -> None:
        super().__init__(DeviceStore())
        self.bots_due: list[str] = []
        #: The games whose values were looked for and not found.
        self.unsolved: set[Game[Any]] = set()
        #: The values that this answer went without, which the worker will solve.
        self.to_solve: dict[Game[Any], Coach[Any, Any]] = {}

    def load(self, texts: Mapping[str, str | None]) -> None:
        self.store.load(texts)
        for id in texts:
            self.forget(id)

    def unreadable_games(self) -> list[str]:
        return [error.message for error in self.store.damaged.values()]

    # Tables

    def view(self, table: Table) -> PlayerTableView:
        if table.bot_due:
            self.bots_due.append(table.id)
        return super().view(table)

    def views_since(self, id: str, seen: int | None) -> list[views.TableView]:
        """What a server's event stream would have sent by now."""
        table = self.table(id)
        now = table.row.version
        earlier = () if seen is None else range(seen + 1, now)
        found = [views.table_at(table, at) for at in earlier]
        return found if seen == now else [*found, self.view(table)]

    def move_bot(self, id: str) -> PlayerTableView:
        table = self.table(id)
        coach, guess = table.coach, None
        if bots.wants_values(table) and not (bots.may_guess(table) or coach.solver.ready):
            raise ValuesNeeded(coach)
        if bots.wants_values(table) and not self.has_values(coach):
            self.start_solve(coach)
            guess = coach.bots.by_rule_of_thumb(bots.level(table))(table.match.state)
        bots.move(table, guess)
        return self.view(table)

    # Solved values

    async def wait_for_values(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        if coach.has_solver and not coach.solver.ready:
            raise ValuesNeeded(coach)

    async def wait_for_totals(self, coach: Coach[Any, Any]) -> None:
        """If they did not come with the values, they are estimated from those for two seats."""
        await self.wait_for_values(coach)
        if coach.solver.distribution_seconds:
            game = stored_game(coach.game.name, coach.game.stored_rules)
            await self.wait_for_values(coach_for(game.from_rules(game.standard_rules, 2)))

    def has_values(self, coach: Coach[Any, Any]) -> bool:
        if coach.solver.ready or not coach.has_solver:
            return True
        if coach.game not in self.unsolved:
            raise ValuesNeeded(coach, waits=False)
        return False

    def start_solve(self, coach: Coach[Any, Any], *, trial: bool = False) -> None:
        self.to_solve[coach.game] = coach
