"""A whole two-player game, solved only when somebody asks for it and then kept on disk.

Each layer is a file, beside which a checksum for each mover's rows marks it as finished. A look-up
maps one layer and checks only the rows that it reads.
"""

import time
import zlib
from collections.abc import Iterator
from dataclasses import make_dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from rollwise.games.errors import UnreadableError
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.solvers import Needs, Progress, cache, part_of, pinned
from rollwise.solvers.arrays import Floats
from rollwise.solvers.cores import core_count
from rollwise.solvers.files import read_checked, write_checked
from rollwise.solvers.yacht.duel.layers import WIN, Chances16, Layer, code_of
from rollwise.solvers.yacht.duel.rest_of_game import RestOfGame
from rollwise.solvers.yacht.sizes import identity
from rollwise.solvers.yacht.turn.backend import for_two_players
from rollwise.solvers.yacht.turn.outcomes import outcomes_of
from rollwise.text.messages import msg

VERSION = 1
_VALUE_BYTES = np.dtype(np.uint16).itemsize
#: Each further box takes four times the values.
_MOST_BOXES = 13
#: The pace is timed on the last layers, until one has this many values.
_SAMPLE = 10**6
#: Its `repr` is that of a RuleSet from before the class had any other fields.
_EarlierRuleSet = make_dataclass("RuleSet", ["name", "boxes", "bonus", "joker"])


class WholeGame:
    """The values of a two-player game under some rules, whether or not they are solved yet."""

    def __init__(self, rest: RestOfGame, name: str) -> None:
        self._rest, self._name = rest, name

    @property
    def folder(self) -> Path:
        return cache.pinned_folder(self._name)

    @property
    def is_solved(self) -> bool:
        return pinned.is_finished(self.folder)

    def needs(self, fresh: bool = False) -> Needs:
        """What `solve` would take, from a moment's trial. Raises RollwiseError if it is lacking."""
        layers = self._rest.layers
        left = sum(layer.size for layer in self._unfinished(fresh))
        memory, disk = self._check_room(fresh)
        pace, chances = 0.0, None
        for turn in reversed(range(len(layers) if left else 0)):
            began = time.perf_counter()
            chances = self._solve_layer(turn, chances)
            pace = (time.perf_counter() - began) / len(chances)
            if len(chances) >= _SAMPLE:
                break
        return Needs(left * pace, core_count(), memory, disk, 1 - left / self._rest.size)

    def solve(self, fresh: bool = False, progress: Progress | None = None) -> float:
        """The first player's win chance. Solves the layers that are missing or damaged.

        Progress is the fraction done of this run's own work.
        Raises RollwiseError if memory or disk is lacking, or the same solve is already running.
        """
        self._check_room(fresh)
        with pinned.solving(self.folder):
            if fresh:
                for mark in [self.folder / "finished", *self.folder.glob("*.sums")]:
                    mark.unlink(missing_ok=True)
            first = self._fill(progress or (lambda _: None))
        return 1 - first.item(self._rest.layers[0].waiters.most[0] + 1) / WIN

    def worth(self, mine: int, theirs: int, lead: int) -> Floats | None:
        """The mover's win chance after each outcome, if that is stored and undamaged."""
        if not self.is_solved or (pair := self._rest.find(mine, theirs)) is None:
            return None
        rows = self._read(pair.turn + 1, pair.waiter)
        if rows is None:
            pinned.mark_unfinished(self.folder)
            return None
        return self._rest.worth(pair, lead, rows)

    def covers(self, mine: int, theirs: int) -> bool:
        return self.is_solved and self._rest.find(mine, theirs) is not None

    def _solve_layer(
        self, turn: int, after: Chances16 | None, tell: Progress | None = None
    ) -> Chances16:
        if after is None:
            return self._rest.final()
        return self._rest.solve(turn, after, for_two_players(self._rest.size), tell)

    def _paths(self, turn: int) -> tuple[Path, Path]:
        return self.folder / f"{turn:02}.layer", self.folder / f"{turn:02}.sums"

    def _unfinished(self, fresh: bool) -> Iterator[Layer]:
        for turn, layer in enumerate(self._rest.layers):
            if fresh or not all(map(pinned.exists, self._paths(turn))):
                yield layer

    def _check_room(self, fresh: bool) -> tuple[int, int]:
        """The memory and the disk that are needed, if they are there."""
        sizes = [layer.size * _VALUE_BYTES for layer in self._rest.layers]
        largest = max(map(sum, pairwise(sizes)))
        missing = sum(layer.size * _VALUE_BYTES for layer in self._unfinished(False))
        memory = pinned.require_memory(largest) if fresh or missing else 0
        # A layer that is solved again is written beside the old one.
        return memory, pinned.require_disk(
            self.folder, min(sum(sizes), missing + fresh * max(sizes))
        )

    def _fill(self, progress: Progress) -> Chances16:
        """Go from the last layer to the first, and return that."""
        left = sum(layer.size for layer in self._unfinished(fresh=False))
        done, after = 0, None
        for turn, layer in reversed(list(enumerate(self._rest.layers))):
            chances = self._read(turn)
            if chances is None:
                pinned.mark_unfinished(self.folder)
                # A damaged layer is work that was not foreseen.
                left += layer.size * all(map(pinned.exists, self._paths(turn)))

                tell = part_of(progress, done / left, (done + layer.size) / left)
                chances = self._solve_layer(turn, after, tell)
                self._write(turn, chances)
                done += layer.size
            after = chances
        progress(1.0)
        assert after is not None
        return after

    def _write(self, turn: int, chances: Chances16) -> None:
        layer, (path, sums_path) = self._rest.layers[turn], self._paths(turn)
        # It is written aside and renamed, because another process may have it mapped.
        draft = path.with_name("draft")
        draft.write_bytes(chances.data)
        draft.replace(path)
        movers = range(len(layer.movers.codes))
        write_checked(sums_path, *(self._sum(chances[layer.rows(mover)]) for mover in movers))

    def _read(self, turn: int, mover: int | None = None) -> Chances16 | None:
        """A layer, or one mover's rows of it, unless that is missing or damaged."""
        layer, (path, sums_path) = self._rest.layers[turn], self._paths(turn)
        try:
            # Nothing writes to it, but the kernel is compiled for arrays that are writable.
            chances = np.asarray(np.memmap(path, np.uint16, "c"))
        except (OSError, ValueError):
            return None
        if (sums := read_checked(sums_path)) is None or len(chances) != layer.size:
            return None
        for each in range(len(layer.movers.codes)) if mover is None else [mover]:
            if sums[4 * each : 4 * each + 4] != self._sum(chances[layer.rows(each)]):
                return None
        return chances if mover is None else chances[layer.rows(mover)]

    def _sum(self, rows: Chances16) -> bytes:
        return zlib.crc32(rows.data, zlib.crc32(self._name.encode())).to_bytes(4, "little")


@lru_cache(maxsize=4)
def whole_game(ruleset: RuleSet) -> WholeGame:
    """The rule set's whole game. Solves nothing. Raises UnreadableError if it is too large."""
    outcomes = outcomes_of(ruleset)
    if outcomes.bonus:
        raise UnreadableError(
            msg(
                "The {name} rules are too large to solve whole for two players: with a bonus each "
                "card's upper subtotal matters too, which takes terabytes. Only classic can be. "
                "Endgames are solved exactly under any rules, when a game reaches them.",
                name=ruleset.name,
            )
        )
    if not can_be_solved(ruleset):
        raise UnreadableError(
            msg(
                "These rules are too large to solve whole for two players, which takes a card of "
                "at most {most} boxes and no saved rolls.",
                most=_MOST_BOXES,
            )
        )
    blank = code_of(outcomes, ruleset.blank_card())
    return WholeGame(RestOfGame(outcomes, blank, blank), _key(ruleset))


def can_be_solved(ruleset: RuleSet) -> bool:
    small = len(ruleset.boxes) <= _MOST_BOXES or ruleset.in_order
    return small and not ruleset.saved_rolls and not outcomes_of(ruleset).bonus


def is_solved(ruleset: RuleSet) -> bool:
    """Whether the rule set's whole game is stored. Costs one look at the disk."""
    return pinned.is_finished(cache.pinned_folder(_key(ruleset)))


@lru_cache(maxsize=128)
def _key(ruleset: RuleSet) -> str:
    title, name, boxes = f"yacht {ruleset.name} two players", ruleset.name, ruleset.boxes
    if repr(ruleset) == repr(RuleSet(name, boxes)):
        # Earlier versions stored these rules under this name, and solving again takes minutes.
        spelled = tuple(
            box._replace(worth="those") if box.worth == "matched" else box for box in boxes
        )
        return cache.key(title, _EarlierRuleSet(name, spelled, 0, None), VERSION)
    return cache.key(title, identity(ruleset), VERSION)
