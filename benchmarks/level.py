"""Whether the level's interval covers a player's known strength. Seeded, so on any machine."""

import random
from collections.abc import Callable
from statistics import mean, median
from typing import Any

from bots import LEVELS, pig_share
from report import ARGUMENTS, report, sized

from rollwise import Pig, Yacht
from rollwise.coach import coach_for
from rollwise.coach.bots.pig import Plan, following
from rollwise.coach.pig import PigCoach
from rollwise.coach.training.assessment import assess
from rollwise.coach.training.level import Sample, level, sample_of
from rollwise.games import Game
from rollwise.games.yacht import YachtState
from rollwise.games.yacht.moves import Keep
from rollwise.match import Match, Seat
from rollwise.match.dice import SeededDice
from rollwise.solvers.pig.against_best import share_against_best

PLAYERS = sized(1000, 2)
#: How many games a player has. The target is for the usual number.
FEW, USUAL, MOST = 5, 20, 40
#: Each player's games are drawn from so many; in Yacht, which is slower, from a fifth of them.
POOL = int(ARGUMENTS[0]) if ARGUMENTS else sized(1000, 5)

Bot = Callable[[Any], str]
PIG, YAHTZEE = Pig(), Yacht("yahtzee")

#: From a Pig player's total and the other's: the turn score at which a habit holds, if it applies.
PIG_HABITS: dict[str, Callable[[int, int], int | None]] = {
    "banks when behind": lambda me, them: 10 if me < them else None,
    "pushes when ahead": lambda me, them: 40 if me >= them else None,
    "stops short": lambda me, _: 12 if me >= 60 else None,
    "sits on a lead": lambda me, them: 8 if me > them + 10 else None,
}


def spends_chance(state: YachtState) -> str | None:
    return "score chance" if not state.rolls_left and "chance" in YAHTZEE.offers(state) else None


def chases_straights(state: YachtState) -> str | None:
    faces = set(state.dice) & {2, 3, 4, 5}
    draws = state.rolls_left and len(faces) >= 3 and "large-straight" in YAHTZEE.offers(state)
    return Keep(faces) if draws else None


def strikes_from_the_top(state: YachtState) -> str | None:
    offers = YAHTZEE.offers(state)
    if state.rolls_left or offers[coach_for(YAHTZEE).advise(state).best.removeprefix("score ")]:
        return None
    order = ("sixes", "fives", "small-straight", "three-of-a-kind", "large-straight", "fours")
    return next((f"score {box}" for box in order if offers.get(box) == 0), None)


def ignores_the_bonus(state: YachtState) -> str | None:
    return coach_for(Yacht("yahtzee", bonus=0)).bots.at_level("best")(state)


def pool(game: Game[Any], players: list[Bot], size: int) -> list[Sample]:
    """The first player's games, in each seat by turns."""
    samples = []
    for seed in range(size):
        seat = seed % game.seats
        order = players[::-1] if seat else players
        match = Match(game, [Seat(f"Bot {at}") for at in range(game.seats)], SeededDice(seed))
        while not match.over:
            match.play(order[match.state.to_move](match.state))
        study = assess(match)[seat][1]
        assert study
        samples.append(sample_of(study, 0))
    return samples


def check(job: str, game: Game[Any], samples: list[Sample], perfect: float, known: float) -> None:
    dice, unit = random.Random(1), coach_for(game).unit
    levels = {
        games: [level(unit, perfect, True, dice.choices(samples, k=games)) for _ in range(PLAYERS)]
        for games in (FEW, USUAL, MOST)
    }
    covered = {
        games: 100 * mean(each["interval"][0] <= known <= each["interval"][1] for each in found)
        for games, found in levels.items()
    }
    value = mean(each["value"] for each in levels[USUAL])
    low, high = (median(each["interval"][end] for each in levels[USUAL]) for end in (0, 1))
    report(f"{job}: covered", covered[USUAL], "%", at_least=92)
    print(
        f"    {value:.4g} for {known:.4g}, typically {low:.4g} to {high:.4g}; "
        f"{covered[FEW]:.1f}% from {FEW} games and {covered[MOST]:.1f}% from {MOST}"
    )


def with_habit(usual: Plan, habit: Callable[[int, int], int | None]) -> Plan:
    def plan(totals: tuple[int, ...]) -> bytes:
        target = habit(*totals)
        return usual(totals) if target is None else bytes(min(target, PIG.goal - totals[0]))

    return plan


def check_pig() -> None:
    coach = coach_for(PIG)
    assert isinstance(coach, PigCoach)
    names = (*LEVELS[:-1], "keep-pace", *(f"hold-at-{target}" for target in range(10, 35, 5)))
    names = sized(names, names[-1:])
    players = {name: (coach.bots.plan(name), float(pig_share(name))) for name in names}
    for name, habit in list(PIG_HABITS.items())[: sized(None, 1)]:
        plan = with_habit(coach.bots.plan("hard"), habit)
        players[name] = (
            plan,
            share_against_best(
                coach.solver.solved.model, coach.solver.solved.two_player_wins, plan
            ),
        )
    for name, (plan, known) in players.items():
        for opponent in ("best", "medium", "easy"):
            samples = pool(PIG, [following(PIG, plan), coach.bots.at_level(opponent)], POOL)
            check(f"Pig, {name} against {opponent}", PIG, samples, 0.5, known)


def check_yacht(name: str, game: Yacht, player: Bot) -> None:
    """Alone, a player's strength is perfect play less their mean loss, here that of the pool."""
    perfect, samples = coach_for(game).solver.solve().value, pool(game, [player], POOL // 5)
    known = perfect - mean(each.loss for each in samples)
    check(f"{game.ruleset.name}, {name}", game, samples, perfect, known)


def main() -> None:
    check_pig()
    for game in (Yacht(), YAHTZEE):
        for name in LEVELS[:-1]:
            check_yacht(name, game, coach_for(game).bots.at_level(name))
    best = coach_for(YAHTZEE).bots.at_level("best")
    for habit in (spends_chance, chases_straights, strikes_from_the_top, ignores_the_bonus):
        name = habit.__name__.replace("_", " ")
        check_yacht(name, YAHTZEE, lambda state, habit=habit: habit(state) or best(state))


if __name__ == "__main__":
    main()
