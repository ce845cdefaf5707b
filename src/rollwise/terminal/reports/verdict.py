"""The coach's grade and comment for one choice."""

from rollwise.coach import GRADES
from rollwise.coach.review import Verdict
from rollwise.terminal.console import BAD, FAINT, GOOD, WARNING, Lines, line, wrapped
from rollwise.text.messages import msg

GRADE_STYLES = dict(zip(GRADES, (GOOD, GOOD, WARNING, BAD, f"bold {BAD}"), strict=True))
#: Each grade as a label, and as a word within a sentence.
GRADE_LABELS = dict(
    zip(
        GRADES,
        (msg("Best"), msg("Good"), msg("Inaccuracy"), msg("Mistake"), msg("Blunder")),
        strict=True,
    )
)
GRADE_WORDS = dict(
    zip(
        GRADES,
        (msg("best"), msg("good"), msg("inaccuracy"), msg("mistake"), msg("blunder")),
        strict=True,
    )
)


def verdict_lines(verdict: Verdict, lead: str = "") -> Lines:
    words = line((verdict.comment, GRADE_STYLES[verdict.grade]), " ", verdict.reason)
    return wrapped(words, lead=line(lead, " " * bool(lead), style=FAINT))
