"""Chances and points, written as players read them."""

from rollwise.coach.grades import Unit, grade
from rollwise.text.messages import figure, joined, msg

_TINY = joined(["<", figure(0.01, ".2f")], "")


def percent(chance: float, decimals: int = 1) -> str:
    """A chance as a percentage. It shows 0% or 100% only for what is impossible or certain.

    >>> percent(0.6023), percent(0.99999), percent(0.001, decimals=0), percent(1)
    ('60.2%', '>99.9%', '<1%', '100%')
    """
    step = 10**-decimals
    if min(chance, 1 - chance) < 1e-12:
        return figure(abs(chance), ".0%")
    if 100 * min(chance, 1 - chance) < step:
        sign, bound = ("<", step / 100) if chance < 0.5 else (">", 1 - step / 100)
        return joined([sign, figure(bound, f".{decimals}%")], "")
    return figure(chance, f".{decimals}%")


def hedged_percent(chance: float, exact: bool, decimals: int = 1) -> str:
    """A chance for a sentence, with "about" or "probably" if it is an estimate.

    >>> hedged_percent(0.6023, exact=False), hedged_percent(0.0001, exact=False)
    ('about 60.2%', 'probably under 0.1%')
    >>> hedged_percent(0.0001, exact=True)
    '<0.1%'
    """
    step, form = 10 ** -(decimals + 2), f".{decimals}%"
    if exact:
        return percent(chance, decimals)
    if chance < step:
        return msg("probably under {chance}", chance=figure(step, form))
    if chance > 1 - step:
        return msg("probably over {chance}", chance=figure(1 - step, form))
    return msg("about {chance}", chance=figure(chance, form))


def bare_percent(chance: float, exact: bool, decimals: int = 0) -> str:
    """A chance for a place where the caller marks estimates itself, such as a table.

    An estimate never gets "<" or ">", because "about <1%" reads badly.

    >>> bare_percent(0.001, exact=True), bare_percent(0.001, exact=False)
    ('<1%', '1%')
    """
    if exact or chance in (0, 1):
        return percent(chance, decimals)
    step = 10 ** -(decimals + 2)  # Rounding to 0% would say that there is no chance.
    return figure(min(max(chance, step), 1 - step), f".{decimals}%")


def shown(unit: Unit, value: float) -> str:
    """A value for a column of figures.

    >>> shown("win", 0.6023), shown("points", 167.681)
    ('60.2%', '167.68')
    """
    return figure(value, ".2f") if unit == "points" else percent(value)


def shown_cost(unit: Unit, cost: float) -> str:
    """A move's cost for a column of figures. Only a best move shows as 0.

    >>> shown_cost("points", 1e-6), shown_cost("points", 0.002), shown_cost("points", 1.847)
    ('0.00', '<0.01', '1.85')
    """
    if grade(unit, cost) == "best":
        return shown(unit, 0)
    return _TINY if unit == "points" and cost < 0.005 else shown(unit, cost)


def amount(unit: Unit, value: float, exact: bool = True) -> str:
    """A gain or a cost for a sentence, with its unit.

    >>> amount("win", 0.023), amount("points", 1.847), amount("win", 0.023, exact=False)
    ('2.3% win chance', '1.85 points', 'about 2.3% win chance')
    >>> amount("points", 1.847, exact=False)
    'about 1.85 points'
    """
    # A figure like "<0.1%" is already approximate, so it needs no "about".
    tiny = 0 < value < (0.005 if unit == "points" else 0.001)
    if unit == "points" and (exact or tiny):
        return msg("{points} points", points=_TINY if tiny else shown(unit, value))
    if unit == "points":
        return msg("about {points} points", points=shown(unit, value))
    if unit == "chance":
        return msg("{chance} chance of the target", chance=hedged_percent(value, exact or tiny))
    return msg("{chance} win chance", chance=hedged_percent(value, exact or tiny))
