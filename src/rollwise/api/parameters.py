"""The types of parameters that several operations take."""

from typing import Annotated

from msgspec import Meta

from rollwise.games.game import Json

Rules = Annotated[Json | None, Meta(description="The game's options, by name")]
Version = Annotated[int, Meta(description="The version of the table that you saw")]
Wait = Annotated[bool, Meta(description="If false, what would take a solve is left out for now")]
