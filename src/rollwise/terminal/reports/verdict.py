"""The coach's word on one choice."""

from rollwise.coach import GRADES
from rollwise.coach.review import Verdict
from rollwise.terminal.console import BAD, FAINT, GOOD, WARNING, Lines, line, wrapped

GRADE_STYLES = dict(zip(GRADES, (GOOD, GOOD, WARNING, BAD, f"bold {BAD}"), strict=True))


def verdict_lines(verdict: Verdict, lead: str = "") -> Lines:
    words = line((verdict.comment, GRADE_STYLES[verdict.grade]), " ", verdict.reason)
    return wrapped(words, lead=(lead, FAINT))
