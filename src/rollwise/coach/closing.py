"""The sentence that closes a game: one seat's account, in whole numbers that add up."""

from typing import TYPE_CHECKING, NamedTuple

from rollwise.messages import joined, listed, msg

if TYPE_CHECKING:
    from rollwise.coach.account import Account


class _Rounded(NamedTuple):
    expected: int
    result: int
    luck: int
    gifts: int
    own_loss: int
    stand_in_loss: int
    for_the_win: int


def closing_sentence(account: "Account", name: str | None) -> str:
    """The account about a named player, or with no name, said to the player."""
    return (_in_points if account.unit == "points" else _in_chances)(account, name)


def _in_points(account: "Account", name: str | None) -> str:
    whole = _rounded(account, 1)
    if not whole.luck:
        dice = msg("the dice were even")
    elif whole.luck > 0:
        dice = (
            msg("the dice gave them {points}", points=whole.luck)
            if name
            else msg("the dice gave you {points}", points=whole.luck)
        )
    else:
        dice = (
            msg("the dice cost them {points}", points=-whole.luck)
            if name
            else msg("the dice cost you {points}", points=-whole.luck)
        )
    own, by_bot = (lost or msg("nothing") for lost in (whole.own_loss, whole.stand_in_loss))
    causes = listed([dice, *_choices(account, name, own, by_bot)])
    said = [
        _score(account, name, whole.result),
        msg("Perfect play averages {expected}: {causes}.", expected=whole.expected, causes=causes),
    ]
    if points := whole.for_the_win:
        said.append(
            msg("The other {points} went on moves that were right for winning.", points=points)
        )
    return joined(said)


def _score(account: "Account", name: str | None, total: int) -> str:
    if account.stand_in_moves:
        who = _with_stand_in(name)
        if account.over:
            return msg("{players} scored {total}.", players=who, total=total)
        return msg("{players} are on course for {total}.", players=who, total=total)
    if not name:
        if account.over:
            return msg("You scored {total}.", total=total)
        return msg("You are on course for {total}.", total=total)
    if account.over:
        return msg("{player} scored {total}.", player=name, total=total)
    return msg("{player} is on course for {total}.", player=name, total=total)


def _in_chances(account: "Account", name: str | None) -> str:
    whole = _rounded(account, 100)
    start, end = f"{whole.expected}%", f"{whole.result}%"
    if account.exact:
        change = msg("from {start} to {end}", start=start, end=end)
    else:
        change = msg("from an estimated {start} to {end}", start=start, end=end)
    if account.decisions or account.stand_in_decisions or account.gifts:
        why = listed(_causes(account, name, whole))
    else:
        why = msg("it was all the dice")
    if not account.over:
        if name:
            return msg(
                "{player}'s chance has gone {change}: {why}.", player=name, change=change, why=why
            )
        return msg("Your chance has gone {change}: {why}.", change=change, why=why)
    if name:
        went = msg("Their chance went {change}: {why}.", change=change, why=why)
    else:
        went = msg("Your chance went {change}: {why}.", change=change, why=why)
    return joined([_won_or_lost(account, name), went])


def _won_or_lost(account: "Account", name: str | None) -> str:
    won = account.result > 0
    if account.stand_in_moves:
        who = _with_stand_in(name)
        return msg("{players} won.", players=who) if won else msg("{players} lost.", players=who)
    if name:
        return msg("{player} won.", player=name) if won else msg("{player} lost.", player=name)
    return msg("You won.") if won else msg("You lost.")


def _with_stand_in(name: str | None) -> str:
    return (
        msg("{player} and a stand-in bot", player=name) if name else msg("You and a stand-in bot")
    )


def _causes(account: "Account", name: str | None, whole: _Rounded) -> list[str]:
    """What changed a win chance: the dice, the seat's choices and others' mistakes."""
    luck, gifts = _percent(whole.luck), _percent(whole.gifts)
    if whole.luck < 0:
        causes: list[str] = [msg("the dice cost {chance}", chance=luck)]
    else:
        causes = [msg("the dice added {chance}", chance=luck)]
    causes += _choices(account, name, _percent(whole.own_loss), _percent(whole.stand_in_loss))
    if whole.gifts < 0:
        causes.append(msg("others' mistakes cost {chance}", chance=gifts))
    elif whole.gifts:
        causes.append(msg("others' mistakes added {chance}", chance=gifts))
    return causes


def _choices(account: "Account", name: str | None, own: object, by_bot: object) -> list[str]:
    """What the player's choices cost and what a stand-in's did, for whichever made any."""
    if account.stand_in_decisions and not account.decisions:
        return [msg("the bot's choices cost {loss}", loss=by_bot)]
    player = (
        msg("their choices cost {loss}", loss=own)
        if name
        else msg("your choices cost {loss}", loss=own)
    )
    if account.stand_in_decisions:
        return [player, msg("the bot's cost {loss}", loss=by_bot)]
    return [player]


def _percent(whole: int) -> str:
    """The size of a change in win chance. Without "%" it would be taken for the game's points."""
    return f"{abs(whole)}%" if whole else msg("nothing")


def _rounded(account: "Account", scale: int) -> _Rounded:
    """The account's figures times a scale, as whole numbers that still balance."""
    expected, result = round(scale * account.expected), round(scale * account.result)
    losses = account.own_loss, account.stand_in_loss, account.for_the_win
    terms = [scale * account.luck, scale * account.gifts, *(-scale * loss for loss in losses)]
    whole = [round(term) for term in terms]
    luck, gifts = 0, 1
    # Rounding each term may leave the sum a little off. Close the gap one unit at a time, on the
    # term that rounding moved furthest the other way. Luck may always change, but any other term
    # that is exactly 0 must stay 0, and a loss must not become a gain.
    while gap := result - expected - sum(whole):
        step = 1 if gap > 0 else -1
        movable = [
            at
            for at, term in enumerate(terms)
            if at == luck or (term and (at == gifts or whole[at] + step <= 0))
        ]
        whole[max(movable, key=lambda at: step * (terms[at] - whole[at]))] += step
    return _Rounded(expected, result, whole[luck], whole[gifts], *(-loss for loss in whole[2:]))
