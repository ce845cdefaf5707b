"""All that one server's requests share."""

from rollwise.server.address import Addresses
from rollwise.server.bots import BotRunner
from rollwise.server.cache import TableCache
from rollwise.server.club_news import ClubWaiters
from rollwise.server.limits import Allowances, Limits
from rollwise.server.long_solves import LongSolves
from rollwise.server.solves import Solves
from rollwise.server.workers import Workers
from rollwise.store.sql import SqlStore
from rollwise.store.sql_clubs import SqlClubStore
from rollwise.tables.room import Room


class Services:
    def __init__(
        self, store: SqlStore, addresses: Addresses, limits: Limits, is_private: bool = False
    ) -> None:
        #: Whether only a club's members may open tables and import.
        self.is_private = is_private
        self.store, self.addresses, self.limits = store, addresses, limits
        #: How a worker reaches the database.
        self.database_url = store.database.url.render_as_string(hide_password=False)
        self.room = Room(store)
        self.clubs = SqlClubStore(store.database)
        self.club_waiters = ClubWaiters(self.clubs, limits.club_wait)
        self.allowances = Allowances(limits)
        self.workers = Workers(self.allowances)
        self.solves = Solves(self.allowances, self.workers)
        self.long_solves = LongSolves(self.allowances, self.workers)
        self.tables = TableCache(store, self.allowances)
        self.bots = BotRunner(self.tables, self.allowances, self.workers, self.solves)
