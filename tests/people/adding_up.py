from rollwise.api.local import LocalCaller, run
from rollwise.api.new_games import catch_up
from rollwise.people.stats import added_up
from rollwise.tables.courses import counted
from rollwise.tables.room import EVERY_TABLE


def stats(store, name=None, wanted=EVERY_TABLE, progress=None):
    """The statistics, after reviewing any new games."""
    left_out = run(catch_up(LocalCaller(store, progress), wanted, "all"))
    return added_up(store, name, counted(store, wanted), list(left_out.values()))
