"""The house rules that a visitor has named."""

from functools import partial

from fastapi import APIRouter, Response

from rollwise.people import attempts as progress
from rollwise.people import named_rules
from rollwise.server.answers import Answer
from rollwise.server.routes.bodies import Rules
from rollwise.server.visitor import AnyVisitor

router = APIRouter(prefix="/api/kept-rules", tags=["history"])


class RulesOfAGame(Rules):
    game: str


@router.get("")
async def kept_rules(visitor: AnyVisitor) -> Response:
    """Your named rules, the last kept first."""
    store, owner = visitor.services.room.store, progress.owner_of(visitor.player.games)
    return await visitor.slow_answer(partial(named_rules.listed, store, owner))


@router.post("")
async def keep_rules(body: RulesOfAGame, visitor: AnyVisitor) -> Response:
    """Keep rules under the `name` that they hold, in place of any that had it."""
    visitor.browser_hashes()
    services, owner = visitor.services, progress.require_owner(visitor.player)
    services.allowances.imported.spend(visitor.client)
    keep = partial(named_rules.keep, services.room.store, owner, body.game, body.rules)
    return visitor.with_cookie(Answer(await services.workers.run(visitor.client, keep, "load")))


@router.delete("", status_code=204)
async def forget_rules(game: str, name: str, visitor: AnyVisitor) -> None:
    """Forget the rules of that name. Games that were played by them stay as they are."""
    services, owner = visitor.services, progress.require_owner(visitor.player)
    forget = partial(named_rules.forget, services.room.store, owner, game, name)
    await services.workers.run(visitor.client, forget, "load")
