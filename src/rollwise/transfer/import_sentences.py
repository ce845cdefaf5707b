"""What an import did, or will do, in sentences."""

from collections import Counter
from collections.abc import Callable, Collection

from rollwise.games.parsing import quote
from rollwise.text.messages import joined, msg, plural

#: A sentence names this many unknown keys.
_MOST_KEYS = 20


def summary(counts: Counter[str], unknown_keys: Collection[str], dry_run: bool) -> str:
    said = _WILL if dry_run else _DID
    nothing = msg("No game will be added.") if dry_run else msg("No game was added.")
    told = (say(counts[what]) for what, say in (said | _EITHER).items() if counts[what])
    unknown = passed_over_sentence(unknown_keys) if unknown_keys else None
    return joined([None if counts["added"] else nothing, *told, unknown])


def passed_over_sentence(keys: Collection[str]) -> str:
    return plural(
        "This Rollwise does not know the key {keys}, so it was passed over.",
        "This Rollwise does not know the keys {keys}, so they were passed over.",
        len(keys),
        keys=joined([*map(quote, list(keys)[:_MOST_KEYS]), "…" * (len(keys) > _MOST_KEYS)], ", "),
    )


#: The sentence for each count: after an import, before one, and in both.
_Sentences = dict[str, Callable[[int], str]]
_DID: _Sentences = {
    "added": lambda n: plural("Imported {count:,} game.", "Imported {count:,} games.", n),
    "extended": lambda n: plural(
        "{count:,} was brought up to date.", "{count:,} were brought up to date.", n
    ),
    "updated": lambda n: plural("{count:,} was corrected.", "{count:,} were corrected.", n),
    "deleted": lambda n: plural("{count:,} went into the bin.", "{count:,} went into the bin.", n),
    "renamed": lambda n: plural("{count:,} name was changed.", "{count:,} names were changed.", n),
    "practice": lambda n: plural(
        "Practice of {count:,} puzzle was restored.",
        "Practice of {count:,} puzzles was restored.",
        n,
    ),
    "named_rules": lambda n: plural(
        "{count:,} set of named rules was restored.",
        "{count:,} sets of named rules were restored.",
        n,
    ),
}
_WILL: _Sentences = {
    "added": lambda n: plural("{count:,} game will be added.", "{count:,} games will be added.", n),
    "extended": lambda n: plural(
        "{count:,} will be brought up to date.", "{count:,} will be brought up to date.", n
    ),
    "updated": lambda n: plural("{count:,} will be corrected.", "{count:,} will be corrected.", n),
    "deleted": lambda n: plural(
        "{count:,} will go into the bin.", "{count:,} will go into the bin.", n
    ),
    "renamed": lambda n: plural("{count:,} name will change.", "{count:,} names will change.", n),
    "practice": lambda n: plural(
        "Practice of {count:,} puzzle will be restored.",
        "Practice of {count:,} puzzles will be restored.",
        n,
    ),
    "named_rules": lambda n: plural(
        "{count:,} set of named rules will change.", "{count:,} sets of named rules will change.", n
    ),
}
_EITHER: _Sentences = {
    "known": lambda n: plural("{count:,} was here already.", "{count:,} were here already.", n),
    "stays deleted": lambda n: plural(
        "{count:,} was deleted here, and stays so.", "{count:,} were deleted here, and stay so.", n
    ),
    "undated": lambda n: plural(
        "{count:,} has no date, and counts only for all time.",
        "{count:,} have no date, and count only for all time.",
        n,
    ),
    "left_out": lambda n: plural(
        "{count:,} game is left out until it is mended.",
        "{count:,} games are left out until they are mended.",
        n,
    ),
    "persons_left_out": lambda n: plural(
        "{count:,} person's record is damaged, and was left out.",
        "{count:,} persons' records are damaged, and were left out.",
        n,
    ),
    "practice_left_out": lambda n: plural(
        "{count:,} record of practice is damaged, and was left out.",
        "{count:,} records of practice are damaged, and were left out.",
        n,
    ),
    "named_rules_left_out": lambda n: plural(
        "{count:,} set of named rules was left out: it is damaged, or you keep too many.",
        "{count:,} sets of named rules were left out: they are damaged, or you keep too many.",
        n,
    ),
    "unlisted": lambda n: plural(
        "{count:,} more problem is not listed.", "{count:,} more problems are not listed.", n
    ),
}
