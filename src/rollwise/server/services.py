"""All that one server's requests share."""

from rollwise.server.address import Addresses
from rollwise.server.bots import BotRunner
from rollwise.server.cache import TableCache
from rollwise.server.limits import Allowances, Limits
from rollwise.server.long_solves import LongSolves
from rollwise.server.workers import WorkerPool
from rollwise.store.sql import SqlStore
from rollwise.tables.room import Room


class Services:
    def __init__(self, store: SqlStore, addresses: Addresses, limits: Limits) -> None:
        self.store, self.addresses, self.limits = store, addresses, limits
        self.room = Room(store)
        self.allowances = Allowances(limits)
        self.workers = WorkerPool(self.allowances)
        self.long_solves = LongSolves(self.allowances, self.workers)
        self.tables = TableCache(store, limits, self.workers)
        self.bots = BotRunner(self.tables, self.workers)
