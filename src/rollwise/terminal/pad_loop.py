"""Keeping a score pad at the prompt: one entry a line."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from rich.text import Text

from rollwise.coach.review import review
from rollwise.games.errors import StaleVersionError, UnreadableError
from rollwise.games.pad.five_alike import doubtful_extras
from rollwise.games.pad.yacht import YachtPad
from rollwise.games.parsing import quote, tidy
from rollwise.games.yacht.box_names import is_box_name
from rollwise.games.yacht.titles import box_to_type, box_words
from rollwise.match.seats import name_key
from rollwise.tables import coaching, pads, undoing
from rollwise.tables.table import Table
from rollwise.terminal.background_coach import BackgroundCoach
from rollwise.terminal.console import FAINT, GOOD, line, say, show
from rollwise.terminal.game_help import game_heading, move_lines, rule_lines
from rollwise.terminal.game_loop import INPUT_ERRORS, SHORT_FORMS, Quit
from rollwise.terminal.keyboard import read_line, seat_prompt
from rollwise.terminal.own_words import ENTRY_WORDS, in_english
from rollwise.terminal.records import RecordWriter
from rollwise.terminal.reports.advice import advice_lines
from rollwise.terminal.reports.ending import show_news
from rollwise.terminal.screens.pad import pad_lines
from rollwise.terminal.streams import print_error
from rollwise.text.messages import listed, msg

_FOR_A_PLAYER = "mend", "clear", "leave", "return", "remove"


class _Again(Exception):
    """The players want another game."""


class PadLoop:
    def __init__(self, table: Table, records: RecordWriter) -> None:
        self.table, self.match, self.records = table, pads.pad_match(table), records
        self._shows_chances = False
        self._has_boxes = isinstance(self.match.game, YachtPad)
        #: Each command is called with the rest of the typed line.
        self._commands: dict[str, Callable[[str], object]] = {
            **{verb: partial(self._for_a_player, verb) for verb in _FOR_A_PLAYER},
            "join": lambda name: self._change(lambda: pads.add_player(table, name)),
            "undo": lambda _: self._change(lambda: undoing.undo(table)),
            "redo": lambda _: self._change(lambda: undoing.redo(table)),
            "hint": self._hint,
            "chances": self._toggle_chances,
            "review": self._review,
            "board": self._board,
            "rules": lambda _: show(*rule_lines(self.match.game)),
            "help": self._help,
            "again": self._again,
            "quit": self._quit,
        }

    def keep_score(self) -> bool:
        """Take entries until the players stop, and say whether they want another game."""
        show(game_heading(self.match.game, self.match.names))
        example = next(iter(self.match.game.move_help))
        say(
            msg("Type what each turn came to, such as {entry}, or help.", entry=example),
            style=FAINT,
        )
        self._draw()
        self._show_any_ending()
        while (typed := read_line(self._prompt(), self._completions)) is not None:
            try:
                self._take(typed)
            except INPUT_ERRORS as error:
                print_error(error.message)
            except _Again:
                return True
        raise Quit

    @property
    def _next_seat(self) -> int | None:
        """The seat that gets an entry with no name. After the end, it may be a latecomer's."""
        state = self.match.state
        return min(state.after_end, default=None) if state.to_move is None else state.to_move

    def _prompt(self) -> Text:
        if (seat := self._next_seat) is None:
            return line("> ", style="bold")
        column = self.match.game.columns(self.match.state).index(seat)
        return seat_prompt(self.match.names[seat], column)

    def _completions(self) -> list[str]:
        return [*self.match.game.completions(self.match.state), *self._commands]

    def _take(self, typed: str) -> None:
        word, _, rest = in_english(typed, self._commands).strip().partition(" ")
        word = SHORT_FORMS.get(tidy(word), tidy(word))
        if word in self._commands:
            self._commands[word](rest.strip())
            return
        seat, entry = self._named(typed)
        if seat is not None and not entry:
            raise UnreadableError(msg("Type the entry after the name, or type help."))
        if seat is not None and self._has_boxes:
            self.table.refresh()  # A name and a box mean the same, whatever others have entered.
        if seat is None and (seat := self._next_seat) is None:
            raise UnreadableError(msg("The game is over. Type mend, review, again or quit."))
        if entry:
            self._enter(seat, in_english(entry, ENTRY_WORDS))

    def _named(self, typed: str, must_be_name: bool = False) -> tuple[int | None, str]:
        """The player whose name a line begins with, if any, and the rest of the line."""
        seats = {name_key(name): seat for seat, name in enumerate(self.match.names)}
        for gap in reversed(list(re.finditer(r":\s*|\s+|$", typed))):
            name = name_key(typed[: gap.start()])
            # A player may be called Chance or 2, and then only a colon makes that a name.
            if name in seats and (must_be_name or ":" in gap[0] or not self._begins_an_entry(name)):
                return seats[name], typed[gap.end() :]
        return None, typed.strip()

    def _begins_an_entry(self, name: str) -> bool:
        pad = self.match.game
        is_box = isinstance(pad, YachtPad) and is_box_name(pad.ruleset, name)
        return is_box or name.isdecimal() or name in pad.completions(self.match.state)

    def _for_a_player(self, verb: str, rest: str) -> None:
        seat, entry = self._named(rest, must_be_name=True)
        seats = self.match.game.columns(self.match.state)
        names = [self.match.names[at] for at in seats]
        if seat is None and len(seats) > 1:
            raise UnreadableError(
                msg(
                    "After {command}, name the player: {names}. {given} is not one of them.",
                    command=verb,
                    names=listed(names, "or"),
                    given=quote(rest.partition(" ")[0]),
                )
                if rest
                else msg("After {command}, name the player.", command=verb)
            )
        self._enter(seats[0] if seat is None else seat, f"{verb} {entry}")

    def _enter(self, seat: int, entry: str) -> None:
        self._change(lambda: pads.enter(self.table, seat, entry))

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except StaleVersionError:
            self.table.refresh()
            print_error(msg("The pad has changed elsewhere, so that was not entered. Look again."))
        self.records.write_quietly(self.table)
        self._draw()
        say(self.match.tell(self.match.version))
        for tip in self._tips():
            say(tip, style=FAINT)
        self._show_any_ending()

    def _tips(self) -> Iterator[str]:
        """What the players may want to type after the last change."""
        pad, moment = self.match.game, self.match.moments[-1]
        if moment.undone:
            yield msg("Type redo to put it back.")
            if told := self._next_to_undo():
                yield msg("Another undo would take back: {told}", told=told)
        elif moment.last and isinstance(pad, YachtPad):
            name = self.match.names[moment.last.seat]
            for each in doubtful_extras(pad.ruleset, moment.last):
                command = f"mend {name}: {box_to_type(each['box'])} {each['points']} extra"
                yield msg(
                    "If the {points} in {box} was thrown after that, type: {command}",
                    points=each["points"],
                    box=box_words(each["box"]),
                    command=command,
                )

    def _next_to_undo(self) -> str | None:
        can_undo = undoing.can_undo(self.table)
        return self.match.narrate(self.match.step_to_undo()) if can_undo else None

    def _draw(self, every_turn: bool = False) -> None:
        chances = None
        if self._shows_chances:
            chances = BackgroundCoach(self.table.coach).chances(self.match.state, wait=True)
        show(*pad_lines(self.match, chances, every_turn))

    def _show_any_ending(self) -> None:
        if (result := self.match.result) and self._next_seat is None:
            say(result, style=f"bold {GOOD}")
            self.records.show(self.table)
            show_news(self.records.store, self.table)
            say(msg("You can still mend an entry. Or type review, again or quit."), style=FAINT)

    # The commands

    def _hint(self, rest: str) -> None:
        named, rest = self._named(rest, must_be_name=True)
        seat = self.match.state.to_move or 0 if named is None else named
        turn: dict[str, object] = {"turn": rest or None}
        if isinstance(pad := self.match.game, YachtPad):
            figures, count = re.findall(r"[\d⚀-⚅]", rest), pad.ruleset.dice
            turn = {"dice": figures[:count], "rolls_left": "".join(figures[count:]) or None}
        with BackgroundCoach(self.table.coach).waiting():
            advice = pads.advice(self.table, seat, turn)
        coaching.note_hint(self.table, seat, advice)
        show(*advice_lines(advice.as_json(), most=4))

    def _board(self, _: str) -> None:
        self.table.refresh()
        self._draw(every_turn=True)

    def _toggle_chances(self, _: str) -> None:
        self._shows_chances = not self._shows_chances
        self._draw()

    def _review(self, _: str) -> None:
        from rollwise.terminal.reports.pad_review import show_pad_review

        with BackgroundCoach(self.table.coach).waiting():
            found = review(self.match)
        show_pad_review(self.match, found)

    def _help(self, _: str) -> None:
        boxes = self._has_boxes
        mend = msg("mend NAME BOX POINTS") if boxes else msg("mend NAME TURN ENTRY")
        clear = msg("clear NAME BOX") if boxes else msg("clear NAME TURN")
        commands = {
            msg("NAME: ENTRY"): msg("an entry for somebody else, out of turn"),
            mend: msg("correct an earlier entry"),
            clear: msg("take an earlier entry out"),
            "undo": (
                msg("Take back: {told}", told=told)
                if (told := self._next_to_undo())
                else msg("take the last entry or mend back")
            ),
            "redo": msg("put back what undo took"),
            msg("join NAME"): msg("somebody comes late; leave NAME and return NAME too"),
            msg("remove NAME"): msg("take a column off the pad"),
            "hint 33355 2" if boxes else "hint 22": (
                msg("ask the coach about these dice, with so many rolls left")
                if boxes
                else msg("ask the coach, with so many points in hand")
            ),
            "chances": msg("show or hide the win chances"),
            "review": msg("how each turn went"),
            "board": msg("show the whole pad"),
            "rules": msg("how to play"),
            "quit": msg("stop for now: every entry is saved"),
        }
        show(*move_lines(self.match.game, commands))

    def _again(self, _: str) -> None:
        if not self.match.over:
            raise UnreadableError(msg("A rematch has to wait until this game is over."))
        raise _Again

    def _quit(self, _: str) -> None:
        raise Quit
