"""A clash is a pad's cell that two devices filled differently, neither knowing of the other."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

import msgspec

from rollwise.games.errors import UnreadableError
from rollwise.games.pad.pad import COLUMN, EMPTY
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.yacht.titles import box_title
from rollwise.match.export import parse_id
from rollwise.match.pad import PadMatch
from rollwise.match.seats import has_control_character
from rollwise.match.stamps import is_by_hand
from rollwise.text.messages import msg
from rollwise.transfer.finding import digest
from rollwise.transfer.merge import Copy
from rollwise.transfer.pad_merge import Column, Mark, pad_logs

_Word = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]


class Clash(NamedTuple):
    game: str
    #: The stamp of the entry that stands.
    at: int
    #: Whose column it is.
    name: _Word
    #: A box's name, a turn's number, "extras" or "total".
    cell: _Word
    stands: _Word
    other: _Word

    @property
    def key(self) -> str:
        return digest(f"{self.game} {self.at} {self.cell} {self.stands}")[:32]

    @property
    def sentence(self) -> str:
        words = {"bust": msg("bust"), "wipeout": msg("two 1s")}
        name, cell = self.name, _title(self.cell)
        stands, other = words.get(self.stands, self.stands), words.get(self.other, self.other)
        if stands == EMPTY:
            return msg(
                "{name}, {cell}: one device had {other}, and another emptied it. It is empty now.",
                name=name,
                cell=cell,
                other=other,
            )
        if other == EMPTY:
            return msg(
                "{name}, {cell}: {stands} stands, although another device had emptied it.",
                name=name,
                cell=cell,
                stands=stands,
            )
        return msg(
            "{name}, {cell}: {stands} stands, and {other} was entered on another device.",
            name=name,
            cell=cell,
            stands=stands,
            other=other,
        )


def _title(cell: str) -> str:
    if cell.isdecimal():
        return msg("turn {number}", number=cell)
    return {"total": msg("Total"), "extras": msg("Extra")}.get(cell) or box_title(cell)


def read_clash(sent: object) -> Clash:
    """Raises UnreadableError."""
    try:
        given = sent if isinstance(sent, dict) else {}
        clash = msgspec.convert([given.get(field) for field in Clash._fields], Clash)
        if not has_control_character("".join(clash[2:])):
            return clash._replace(game=parse_id(clash.game))
    except (msgspec.ValidationError, UnicodeError):
        pass
    raise UnreadableError(msg("The record of a pad's two entries is damaged."))


def clashes(id: str, one: Copy, other: Copy) -> Iterator[Clash]:
    """Those that merging two copies of a game would settle."""
    if not (isinstance(one.match, PadMatch) and isinstance(other.match, PadMatch)):
        return
    if one.begins(other) or other.begins(one):
        return
    logs = pad_logs([one.match, other.match])
    ours, theirs = (set[Mark]().union(*log.marks) for log in logs)
    our_last, their_last = _last_by_cell(ours), _last_by_cell(theirs)
    for column, cell in sorted(our_last.keys() & their_last.keys()):
        our, their = our_last[column, cell], their_last[column, cell]
        earlier, later = sorted([our, their])
        # A sheet's value always gives way to a person's, which is no news.
        is_unseen = our not in theirs and their not in ours and is_by_hand(earlier.at)
        if is_unseen and cell != COLUMN and _value(our) != _value(their):
            name = one.match.names[logs[0].columns.index(column)]
            yield Clash(id, later.at, name, _named(one.match, cell), _value(later), _value(earlier))


def _last_by_cell(marks: set[Mark]) -> dict[tuple[Column, str], Mark]:
    return {(mark.column, mark.move.split()[1]): mark for mark in sorted(marks)}


def _value(mark: Mark) -> str:
    """The points, without the dice that made them."""
    return mark.move.split()[2]


def _named(match: PadMatch, cell: str) -> str:
    if not isinstance(match.game, YachtPad):
        return cell
    return match.game.ruleset.boxes[int(cell)].name if cell.isdecimal() else "extras"
