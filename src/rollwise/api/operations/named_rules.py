"""The house rules that the caller has given a name."""

from functools import partial

from rollwise.api.caller import Caller
from rollwise.api.operation import Operation
from rollwise.api.parameters import Rules
from rollwise.people import named_rules, owners
from rollwise.people.named_rules import NamedRulesView


@Operation("GET /kept-rules")
async def kept_rules(caller: Caller) -> list[NamedRulesView]:
    """Your named rules, the last kept first."""
    store, owner = caller.store, owners.owner_of(caller.player.games)
    return await caller.work(partial(named_rules.listed, store, owner))


@Operation("POST /kept-rules")
async def keep_rules(caller: Caller, game: str, rules: Rules = None) -> NamedRulesView:
    """Keep rules under the `name` that they hold, in place of any that had it."""
    caller.remember()
    store, owner = caller.store, owners.require_owner(caller.player)
    caller.spend("imported")
    return await caller.work(partial(named_rules.keep, store, owner, game, rules))


@Operation("DELETE /kept-rules", status=204)
async def forget_rules(caller: Caller, game: str, name: str) -> None:
    """Forget the rules of that name. Games that were played by them stay as they are."""
    store, owner = caller.store, owners.require_owner(caller.player)
    await caller.work(partial(named_rules.forget, store, owner, game, name))
