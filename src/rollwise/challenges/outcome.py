"""A challenge's ending: what it tells the player, and what they can send to others."""

from typing import TypedDict

from rollwise.challenges.challenge import ChallengeView
from rollwise.challenges.links import LONGEST, Link, link_of
from rollwise.challenges.results import Result, ResultView, cost_in_words, is_coached, perfect
from rollwise.coach import coach_for
from rollwise.coach.grades import severity
from rollwise.text.messages import joined, msg, plural

#: A square for each turn, by the grade of what its choices cost.
_SQUARES = "🟩🟩🟨🟧🟥"
_MOST_SQUARES = 40


class Sender(TypedDict):
    key: str
    name: str


class OutcomeView(ChallengeView):
    result: ResultView
    perfect: ResultView | None
    #: The days in a row, if this game is one of them. Otherwise 0.
    streak: int
    #: Whose link was opened last, if it holds another game than this.
    sender: Sender | None
    #: For the player: the cost of their choices, and what perfect play made.
    sentences: list[str]
    #: For others. They give no die and no move away.
    lines: list[str]
    #: The text of the game's link. None for a game that is too long for one.
    link: str | None


def outcome(result: Result, streak: int, sent: list[Link]) -> OutcomeView:
    challenge, own = result.challenge, result.as_json()
    link = link_of(result.match, again=not result.counts)
    best = perfect(challenge).as_json() if is_coached(challenge) else None
    sentences = [_cost_sentence(result), _perfect_sentence(best)] if best else []
    if not own["counts"]:
        sentences.append(msg("This was not the first try at these dice, so it does not count."))
    elif streak > 1:
        sentences.append(plural("{count} day in a row.", "{count} days in a row.", streak))
    senders: list[Sender] = [{"key": e.key, "name": e.sender} for e in sent if e.key != link.key]
    return {
        **challenge.as_json(),
        "result": own,
        "perfect": best,
        "streak": streak,
        "sender": senders[0] if senders else None,
        "sentences": sentences,
        "lines": [_total_sentence(own), *([_squares(result)] if best else []), *sentences],
        # Half the limit is left for the address and the message around it.
        "link": link.text if len(link.text) <= LONGEST // 2 else None,
    }


def _total_sentence(result: ResultView) -> str:
    said = {"name": result["name"], "total": result["shown_total"]}
    if result["won"] is None:
        return msg("{name} scored {total}.", **said)
    if result["won"]:
        return msg("{name} beat the computer {total}.", **said)
    return msg("{name} lost to the computer {total}.", **said)


def _cost_sentence(result: Result) -> str:
    coach, cost = coach_for(result.match.game), result.cost
    if not cost:
        return msg("Every choice was the best.") if coach.exact else msg("No error was found.")
    return msg("In all, the choices cost {cost}.", cost=cost_in_words(result.match.game, cost))


def _perfect_sentence(best: ResultView) -> str:
    said = {"name": best["name"], "total": best["shown_total"]}
    if best["won"] is None:
        return msg("{name} scored {total} with these dice.", **said)
    if best["won"]:
        return msg("{name} won {total} with these dice.", **said)
    return msg("{name} lost {total} with these dice.", **said)


def _squares(result: Result) -> str:
    unit, turns = coach_for(result.match.game).unit, list(result.turns())
    squares = [_SQUARES[severity(unit, result.cost_of(steps))] for steps in turns]
    return joined(["".join(squares[:_MOST_SQUARES]), "…" * (len(turns) > _MOST_SQUARES)], "")
