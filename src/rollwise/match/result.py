"""The sentence that says how a game ended."""

from collections.abc import Sequence

from rollwise.text.messages import listed, msg


def result_sentence(
    names: Sequence[str],
    winners: Sequence[int],
    scores: Sequence[int | None],
    target: int | None = None,
) -> str:
    """How a finished game ended. A seat with no score took no part."""
    players = [
        (name, score) for name, score in zip(names, scores, strict=True) if score is not None
    ]
    if len(players) == 1:
        return _lone_result(*players[0], target)
    if len(winners) == 1:
        return msg("{player} wins!", player=names[winners[0]])
    tied = listed(names[seat] for seat in winners)
    return msg("A tie: {players} finished with {score}.", players=tied, score=scores[winners[0]])


def _lone_result(player: str, score: int, target: int | None) -> str:
    said = {"player": player, "score": score, "target": target}
    if target is None:
        return msg("{player} finished with {score}.", player=player, score=score)
    if score >= target:
        return msg("{player} finished with {score}, and reached the target of {target}!", **said)
    return msg("{player} finished with {score}, and missed the target of {target}.", **said)
