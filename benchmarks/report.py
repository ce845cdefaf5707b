"""One way to print a benchmark's figures, each beside its target.

Every benchmark takes `--tiny`, which only shows that it still runs. Its figures then mean nothing.
"""

import sys
from typing import TypeVar

T = TypeVar("T")

TINY = "--tiny" in sys.argv
#: The command line's other arguments.
ARGUMENTS = [each for each in sys.argv[1:] if each != "--tiny"]


def sized(full: T, tiny: T) -> T:
    return tiny if TINY else full


def report(
    job: str,
    figure: float,
    unit: str = "",
    *,
    at_most: float | None = None,
    at_least: float | None = None,
) -> None:
    """Print one figure, and whether it meets its target if it has one."""
    verdict = ""
    if at_most is not None:
        verdict = f"target at most {at_most:,g}: {'met' if figure <= at_most else 'MISSED'}"
    if at_least is not None:
        verdict = f"target at least {at_least:,g}: {'met' if figure >= at_least else 'MISSED'}"
    verdict = sized(verdict, "")
    shown = f"{figure:,.0f}" if abs(figure) >= 100 else f"{figure:.3g}"
    print(f"{job:<62}{shown:>10} {unit:<8}{verdict}".rstrip(), flush=True)
