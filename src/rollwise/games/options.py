"""A game's options, and the fields that a form shows for them.

Front ends build their flags and forms from these, so they need no code for any one game.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

#: A "choice" is one of `choices`. "several" is any number of them, all ticked at first, and is sent
#: as "a,b" or "none". "dice" is as many faces as `dice` says. A "group" is `fields`, sent as one
#: mapping. "boxes" is a whole score card, which has its own editor.
FieldKind = Literal["number", "flag", "text", "list", "choice", "several", "dice", "group", "boxes"]


class BoxDefinition(TypedDict):
    """The dice that a box needs, as at most one of the first four keys, and what it scores."""

    groups: NotRequired[list[int]]
    run: NotRequired[int]
    faces: NotRequired[list[int]]
    only: NotRequired[list[int]]
    points: int | str


class EditableBox(TypedDict):
    """One box in the value of a "boxes" field. An upper box has no `definition`."""

    name: str
    #: The name as a rule file spells it.
    written: str
    title: str
    help: str
    upper: bool
    definition: BoxDefinition | None


class FieldView(TypedDict):
    """One input of a form. The type of `value` depends on `kind`."""

    name: str
    kind: FieldKind
    label: str
    hint: str
    value: bool | int | str | list[int | str | EditableBox] | dict[str, int | str] | None
    choices: list[tuple[Any, str]]
    dice: int
    fields: list["FieldView"]
    switch: "FieldView | None"


class Field(NamedTuple):
    """One input of a form. The form sends its value under its name."""

    name: str
    kind: FieldKind
    label: str
    hint: str = ""
    value: Any = None
    #: Each value that may be chosen, with its label.
    choices: tuple[tuple[object, str], ...] = ()
    dice: int = 0
    fields: tuple["Field", ...] = ()
    #: A flag that must be on for this field to be shown and sent. The flag itself is never sent.
    switch: "Field | None" = None

    def as_json(self) -> FieldView:
        return {
            "name": self.name,
            "kind": self.kind,
            "label": self.label,
            "hint": self.hint,
            "value": self.value,
            "choices": list(self.choices),
            "dice": self.dice,
            "fields": [field.as_json() for field in self.fields],
            "switch": self.switch.as_json() if self.switch else None,
        }


OptionKind = Literal["number", "flag", "text", "list"]


class OptionView(TypedDict):
    name: str
    kind: OptionKind
    help: str
    example: str
    choices: Sequence[str]


class Option(NamedTuple):
    """A rule that a table may choose, or a part of a position that a person describes.

    The command line's flags and the browser's forms are both built from options, in their order.
    `help` and `example` are for `--help`. A form shows `label`, with `hint` under it, and both
    are messages. An option with no label is shown by its name and its `help`.

    In a form, a rule starts at its value in `Game.rules`. Any other option starts at `default`,
    or else at 0, off or empty. If its input depends on the rules in force, `adapt(game, field)`
    returns the changed input, or None to hide it.

    >>> me = Option("me", "text", "Your block.", "N", label="Your block", default="out")
    >>> me.field(None)[:5]
    ('me', 'text', 'Your block', '', 'out')
    """

    name: str
    kind: OptionKind
    help: str
    example: str = ""
    choices: tuple[str, ...] = ()
    label: str = ""
    hint: str = ""
    choice_labels: Mapping[str, str] = {}
    default: object = None
    adapt: Callable[[Any, Field], Field | None] | None = None
    #: False for a rule that the command line takes only from a rule file.
    has_flag: bool = True

    def as_json(self) -> OptionView:
        return {
            "name": self.name,
            "kind": self.kind,
            "help": self.help,
            "example": self.example,
            "choices": self.choices,
        }

    def field(self, game: object, value: object = None) -> Field | None:
        """The input that a form shows for this option, or None if these rules do not use it."""
        if value is None:
            value = 0 if self.default is None and self.kind == "number" else self.default
        field = Field(
            self.name,
            "choice" if self.choices else self.kind,
            self.label or self.name.replace("_", " ").capitalize(),
            self.hint if self.label else self.help,
            value,
            tuple((choice, self.choice_labels.get(choice, choice)) for choice in self.choices),
        )
        return self.adapt(game, field) if self.adapt else field
