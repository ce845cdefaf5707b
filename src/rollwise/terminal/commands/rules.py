"""`rollwise rules`."""

from rollwise.games import new_game
from rollwise.games.game import Json
from rollwise.terminal.console import show
from rollwise.terminal.flags import AsJson, GameName, with_rules
from rollwise.terminal.game_help import game_heading, move_lines, rule_lines
from rollwise.terminal.streams import print_json


@with_rules()
def rules(game: GameName, as_json: AsJson = False, *, rules: Json) -> None:
    """The text follows the rules in force, house rules included.

    Examples:
      rollwise rules pig --goal 50
      rollwise rules yacht --rules yatzy
    """
    chosen = new_game(game, rules)
    if as_json:
        print_json({"game": game, "rules": chosen.rules, "how_to_play": chosen.how_to_play()})
    else:
        show(game_heading(chosen), *rule_lines(chosen), "", *move_lines(chosen))
