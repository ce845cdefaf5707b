from rollwise.people.stats import added_up
from rollwise.people.summaries import summarise_new_games
from rollwise.tables.room import EVERY_TABLE


def stats(store, name=None, wanted=EVERY_TABLE, progress=None):
    """The statistics, after reviewing any new games."""
    return added_up(store, name, wanted, summarise_new_games(store, wanted, progress))
