"""One seat's account in words, as players read it at the end of a game."""

from typing import NamedTuple

from rollwise.coach.grades import Unit
from rollwise.coach.wording import bare_percent
from rollwise.text.messages import Message, figure, joined, listed, msg


class Rounded(NamedTuple):
    """An account's terms in whole points, or in whole percents of win chance."""

    expected: int
    result: int
    luck: int
    gifts: int
    own_loss: int
    stand_in_loss: int
    for_the_win: int


class Facts(NamedTuple):
    """What the sentence needs to know of one seat's game."""

    #: None if the sentence is said to the player.
    name: str | None
    unit: Unit
    exact: bool
    over: bool
    won: bool
    whole: Rounded
    player_chose: bool
    others_erred: bool
    stand_in_moved: bool
    stand_in_chose: bool
    luck_includes_play: bool = False
    left: bool = False
    has_target: bool = False
    head_start: int = 0


def account_sentence(game: Facts) -> str:
    if game.left:
        name = game.name
        return msg("{player} left early.", player=name) if name else msg("You left early.")
    return _in_points(game) if game.unit == "points" else _in_chances(game)


def brief_sentence(game: Facts) -> str:
    """One sentence for an ending, with no word of perfect play. Empty where luck is not known."""
    if game.left or game.luck_includes_play or not game.over:
        return ""
    name = game.name
    if game.unit != "points":
        change, why = _change_and_why(game)
        if name:
            return msg(
                "{player}'s chance went {change}: {why}.", player=name, change=change, why=why
            )
        return msg("Your chance went {change}: {why}.", change=change, why=why)
    causes = _causes_in_points(game)
    if not name:
        if game.exact:
            return msg("Your luck and play, in points: {causes}.", causes=causes)
        return msg("Your luck and play, in estimated points: {causes}.", causes=causes)
    if game.exact:
        return msg("{player}'s luck and play, in points: {causes}.", player=name, causes=causes)
    return msg(
        "{player}'s luck and play, in estimated points: {causes}.", player=name, causes=causes
    )


def _causes_in_points(game: Facts) -> str:
    name, whole = game.name, game.whole
    choices = _choices(game, _points(whole.own_loss), _points(whole.stand_in_loss))
    dice = _luck_and_play(whole.luck) if game.luck_includes_play else _luck(name, whole.luck)
    return listed([dice, *choices])


def _luck(name: str | None, points: int) -> Message:
    if not points:
        return msg("the dice were even")
    if points > 0 and name:
        return msg("the dice gave them {points}", points=points)
    if points > 0:
        return msg("the dice gave you {points}", points=points)
    if name:
        return msg("the dice cost them {points}", points=-points)
    return msg("the dice cost you {points}", points=-points)


def _in_points(game: Facts) -> str:
    whole, causes = game.whole, _causes_in_points(game)
    expected = whole.expected if game.exact else msg("an estimated {points}", points=whole.expected)
    said = [
        _score(game),
        msg("Perfect play averages {expected}: {causes}.", expected=expected, causes=causes),
    ]
    if game.head_start:
        said[1] = msg(
            "With the head start of {points}, perfect play averages {expected}: {causes}.",
            points=game.head_start,
            expected=expected,
            causes=causes,
        )
    if (points := whole.for_the_win) and game.has_target:
        said.append(
            msg("The other {points} went on moves that were right for the target.", points=points)
        )
    elif points:
        said.append(
            msg("The other {points} went on moves that were right for winning.", points=points)
        )
    return joined(said)


def _luck_and_play(points: int) -> Message:
    if points > 0:
        return msg("luck and play together added {points}", points=points)
    if points < 0:
        return msg("luck and play together cost {points}", points=-points)
    return msg("luck and play together came out even")


def _score(game: Facts) -> str:
    name, total = game.name, game.whole.result
    if game.stand_in_moved:
        who = _with_stand_in(name)
        if game.over:
            return msg("{players} scored {total}.", players=who, total=total)
        return msg("{players} are on course for {total}.", players=who, total=total)
    if not name:
        if game.over:
            return msg("You scored {total}.", total=total)
        return msg("You are on course for {total}.", total=total)
    if game.over:
        return msg("{player} scored {total}.", player=name, total=total)
    return msg("{player} is on course for {total}.", player=name, total=total)


def _change_and_why(game: Facts) -> tuple[str, str]:
    whole = game.whole
    # Nobody starts out sure to win or to lose, though a latecomer to a pad may be close to it.
    start = bare_percent(min(max(whole.expected / 100, 0.001), 0.999), game.exact)
    end = figure(whole.result / 100, ".0%")
    if game.exact:
        change = msg("from {start} to {end}", start=start, end=end)
    else:
        change = msg("from an estimated {start} to {end}", start=start, end=end)
    if game.luck_includes_play:
        why: str = msg("that is luck and play together")
    elif game.player_chose or game.stand_in_chose or game.others_erred:
        why = listed(_causes(game))
    else:
        why = msg("it was all the dice")
    return change, why


def _in_chances(game: Facts) -> str:
    name, (change, why) = game.name, _change_and_why(game)
    if not game.over:
        if name:
            return msg(
                "{player}'s chance has gone {change}: {why}.", player=name, change=change, why=why
            )
        return msg("Your chance has gone {change}: {why}.", change=change, why=why)
    if name:
        went = msg("Their chance went {change}: {why}.", change=change, why=why)
    else:
        went = msg("Your chance went {change}: {why}.", change=change, why=why)
    return joined([_won_or_lost(game), went])


def _won_or_lost(game: Facts) -> str:
    name, won = game.name, game.won
    if game.stand_in_moved:
        who = _with_stand_in(name)
        return msg("{players} won.", players=who) if won else msg("{players} lost.", players=who)
    if name:
        return msg("{player} won.", player=name) if won else msg("{player} lost.", player=name)
    return msg("You won.") if won else msg("You lost.")


def _with_stand_in(name: str | None) -> str:
    return (
        msg("{player} and a stand-in bot", player=name) if name else msg("You and a stand-in bot")
    )


def _causes(game: Facts) -> list[str]:
    """What changed a win chance: the dice, the seat's choices and others' mistakes."""
    whole = game.whole
    luck, gifts = _percent(whole.luck), _percent(whole.gifts)
    if whole.luck < 0:
        causes: list[str] = [msg("the dice cost {chance}", chance=luck)]
    else:
        causes = [msg("the dice added {chance}", chance=luck)]
    causes += _choices(game, _percent(whole.own_loss), _percent(whole.stand_in_loss))
    if whole.gifts < 0:
        causes.append(msg("others' mistakes cost {chance}", chance=gifts))
    elif whole.gifts:
        causes.append(msg("others' mistakes added {chance}", chance=gifts))
    return causes


def _choices(game: Facts, own: str, by_bot: str) -> list[str]:
    """What the player's choices cost and what a stand-in's did, for whichever made any."""
    if game.luck_includes_play:
        return [msg("the choices of box cost {loss}", loss=own)] * game.player_chose
    if game.stand_in_chose and not game.player_chose:
        return [msg("the bot's choices cost {loss}", loss=by_bot)]
    player = (
        msg("their choices cost {loss}", loss=own)
        if game.name
        else msg("your choices cost {loss}", loss=own)
    )
    if game.stand_in_chose:
        return [player, msg("the bot's cost {loss}", loss=by_bot)]
    return [player]


def _points(whole: int) -> str:
    """The size of a loss in points. English leaves the unit out, but not every language can."""
    return msg("{points}", points=whole) if whole else msg("nothing")


def _percent(whole: int) -> str:
    """The size of a change in win chance. Without "%" it would be taken for the game's points."""
    return figure(abs(whole) / 100, ".0%") if whole else msg("nothing")
