"""What a form shows for one option, so that a front end needs no code for any one game."""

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
