"""What a sheet's headings mean."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rollwise.games.errors import UnreadableError
from rollwise.games.parsing import quote, tidy
from rollwise.games.yacht.box_names import box_key, is_box_name, whole_name
from rollwise.games.yacht.named import TITLES, USUAL, named_rules
from rollwise.games.yacht.rulesets import RuleSet
from rollwise.text.messages import msg
from rollwise.transfer.sheets.cells import points_in

#: A role is the meaning of a heading that is not a box. Each role lists the headings that have it.
#: If a card has two headings with one role, the one that comes first here is used.
_ROLES = {
    "game": "game id, game seq, game, game no, game nr, game num, game number, match id, match, "
    "spiel, spiel nr, spel, spil, spill, parti, partie, partij, peli, omgång, 게임, round, runde, "
    "ronde, manche, seq, id, no, nr, #",
    "player": "player, player name, name, your name, players, who, person, spieler, "
    "spelare, namn, spiller, navn, joueur, nom, pelaaja, nimi, speler, naam, 이름, 플레이어, "
    "player id, joueurs, joueuse, prénom",
    "category": "box, category, box name, category name, combination, combo, "
    "field, kategorie, feld, kategori, catégorie, categorie, 족보, case, combinaison, figure",
    "points": "points, score, pts, value, punkte, poäng, poeng, point, pisteet, punten, 점수",
    "date": "date, game date, date played, played, played on, played at, started, when, day, "
    "datum, dato, päivä, päivämäärä, pvm, 날짜, timestamp, date time, time, jour",
    "rules": "rules, rule set",
    "house rules": "house rules",
    "note": "note, notes, comment, comments, notiz, kommentar, anteckning, 메모, commentaire",
    "bonus": "bonus, upper bonus, upper section bonus, top bonus, bonus points, recorded bonus, "
    "prime, extra bonus, 보너스",
    "extra": "extra, extras, extra points, "
    + ", ".join(
        f"{box} bonus, {box} bonuses, {box} bonus count, bonus {box}, extra {box}, extra {box}s, "
        f"additional {box}, second {box}, 2nd {box}"
        for box in ("yahtzee", "yatzy", "yacht", "kniffel", "five alike")
    ),
    "total": "recorded total, written total, grand total, final total, final score, total, totals, "
    "total score, total points, game total, gesamt, endsumme, gesamtsumme, totalt, totalsumma, "
    "totalsum, i alt, total général, totaal, totaal generaal, yhteensä, 총점, sum, summe, summa, "
    "somme, 합계, score final, result, ergebnis, resultat, final",
    "statistic": "average, averages, avg, mean, median, maximum, minimum, max points, max score, "
    "max possible, highest, highest points, possible, high score, durchschnitt, schnitt, snitt, "
    "medel, moyenne, gemiddelde, 평균, keskiarvo, ø, lowest, rekord, bäst, bestwert, pb, "
    "personal best, target, goal, example, beispiel, exempel, games, games played, "
    "wins, siege, vinster, victoires, exemple",
    "ignored": "subtotal, upper, lower, upper section, lower section, upper total, lower total, "
    "upper subtotal, lower subtotal, upper sum, lower sum, total upper, total lower, how to score, "
    "total of upper section, total of lower section, upper section total, lower section total, "
    "zwischensumme, gesamt oberer teil, gesamt unterer teil, delsumma, delsum, sous-total, "
    "subtotaal, välisumma, 소계, winner, won, rank, place, position, platz, sieger, plats, "
    "placering, vinnare, 순위, year, month, week, duration, minutes, difference, diff, margin, "
    "lead, combined, together, winning score, total du haut, total du bas, gagnant, vainqueur",
}
_ROLE_OF = {box_key(word): role for role, words in _ROLES.items() for word in words.split(", ")}
_RANKS = {key: rank for rank, key in enumerate(_ROLE_OF)}
SUMS = "bonus", "extra", "total"
#: What a person may say that a heading means, besides a box.
MEANINGS = {
    "ignore": msg("Pass it over"),
    "player": msg("Player"),
    "game": msg("Game"),
    "date": msg("Date"),
    "total": msg("Total"),
    "bonus": msg("Bonus"),
    "extra": msg("Extra"),
    "note": msg("Note"),
    "box": msg("A box's name"),
    "points": msg("Points"),
}
#: Words for a statistic that somebody may also be called.
_ALSO_NAMES = {"max", "min", "best", "worst", "top", "high", "low", "final", "record", "med"}
_FULLEST = max(map(named_rules, TITLES), key=lambda rules: len(rules.boxes))
#: The boxes of every named rule set.
EVERY_BOX = tuple(dict.fromkeys(box for name in TITLES for box in named_rules(name).places))

#: A remark that may follow a box's name, as in "Aces = 1" and "Full house - 25 points".
_REMARK = re.compile(
    r"(?<=\w)\W*(?:=.*|(?<=[a-z]{3})\d|(?<=[\W_])p?\d+\W*(?:p|pts|points|punkte|poäng)?\W*)$"
)
_AROUND_A_BOX = re.compile(r"^(?:score|points|total des)[\W_]+|[\W_]+(?:score|points|pts)$")
_NUMBERED = re.compile(r"(\D+?)[\W_]*\d{1,4}|\d{1,4}(?:\.|st|nd|rd|th|:?[ae])? ?([^\W\d]{3,})")
_WORD = re.compile(r"\d|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_DIGITS = dict(zip("123456", ("one", "two", "three", "four", "five", "six"), strict=True))


class Label(NamedTuple):
    """A heading, and what it means."""

    #: "box", one of the roles, or empty if it is not understood.
    role: str
    #: For a box, a name that `place_of` knows. Otherwise the heading itself.
    text: str
    #: Whether a person said what it means.
    is_given: bool = False

    @property
    def box(self) -> str:
        """One name for all the spellings of a box."""
        return _box_called(self.text)

    @property
    def is_five_alike(self) -> bool:
        return self.box == _FULLEST.boxes[_FULLEST.five_alike_place or 0].name

    @property
    def rank(self) -> int:
        return -1 if self.is_given else _RANKS.get(_key(self.text), len(_RANKS))

    @property
    def may_be_a_name(self) -> bool:
        """Whether it is a word such as Max, which is sometimes a player and sometimes not."""
        return not self.is_given and _key(self.text) in _ALSO_NAMES


class Headings:
    """Reads headings, with the meanings that a person gave. Raises UnreadableError."""

    def __init__(self, ruleset: RuleSet, given: Mapping[str, str]) -> None:
        self._ruleset = ruleset
        self._given = {tidy(name): self._meaning(name, each) for name, each in given.items()}
        #: The headings that were given a meaning, but have not come up.
        self.unmet = set(self._given)
        self.label = lru_cache(4096)(self._label)

    def _meaning(self, heading: str, meaning: str) -> Label:
        word = tidy(meaning)
        if word in MEANINGS:
            return Label({"ignore": "ignored", "box": "category"}.get(word, word), heading, True)
        if _is_box(word, self._ruleset):
            return Label("box", word, True)
        problem = msg(
            "{given} is no meaning for a heading. Give a box, or one of {words}.",
            given=quote(meaning),
            words=", ".join(MEANINGS),
        )
        raise UnreadableError(problem)

    def _label(self, cell: str) -> Label:
        text = cell[:100]
        if self._given and (given := self._given.get(tidy(text))):
            self.unmet.discard(tidy(text))
            return given
        if role := role_of(text):
            return Label(role, text)
        if not text or self.numbered(text) or (len(text) > 1 and points_in(text) is not None):
            return Label("", text)
        if _is_box(text, self._ruleset):
            return Label("box", text)
        return self._by_first_words(text) or Label("", text)

    def _by_first_words(self, text: str) -> Label | None:
        """A printed card explains its rows: "Sm. Straight Sequence of 4", "Bonus if 63 or over"."""
        words = text.removeprefix("nur ").split()[:8]
        for count in range(len(words) - 1, 0, -1):
            start, rest = " ".join(words[:count]), words[count:]
            if (role := role_of(start)) in SUMS:
                return Label("ignored" if role == "total" else role, text)
            is_box = len(start) > 3 and is_box_name(self._ruleset, _key(start))
            if is_box and not role_of(rest[0]):
                return Label("box", start)
        return None

    def numbered(self, cell: str) -> str:
        """The role of a heading such as "Game 2", "2. Spiel" or "Score_1", or else none."""
        found = _NUMBERED.fullmatch(cell[:100])
        word = found and (found[1] or found[2])
        return "game" if word in ("G", "g") else (word and role_of(word)) or ""


@lru_cache(4096)
def _key(heading: str) -> str:
    """A heading normalised for comparing, without a remark like the "(25)" of "Full house (25)"."""
    key = box_key(re.sub(r"\(.*\)|\[.*\]|[:#*?!•⚀-⚅]", "", heading[:100]))
    return key or heading[:1]


def role_of(heading: str) -> str | None:
    return _ROLE_OF.get(_key(heading))


def heading_for(box: str) -> str:
    """The heading to write for a box. One with a name such as "winner" becomes "box winner"."""
    return f"box {box}" if role_of(box) else box


def spelling(heading: str) -> str:
    """A box's name as a heading spells it, to compare with a rule set's."""
    return _key(_spellings(heading)[1])


def name_in(heading: str) -> str:
    """The player of a heading such as "Ana score"."""
    name, _, last = heading.rpartition(" ")
    return name.removesuffix("'s") if name and role_of(last) == "points" else heading


def _spellings(heading: str) -> list[str]:
    """A heading, and then the same without the words that people put around a box's name."""
    plain = re.sub(r"\(.*\)|\[.*\]", "", heading).strip()
    bare = _REMARK.sub("", _AROUND_A_BOX.sub("", plain.lower()))
    return [heading, plain[: len(bare)] if plain.lower().startswith(bare) else bare]


def _is_box(heading: str, ruleset: RuleSet) -> bool:
    if any(is_box_name(ruleset, _key(each)) for each in _spellings(heading)):
        return True
    return any(_short_for(heading, boxes) for boxes in (tuple(ruleset.places), EVERY_BOX))


def place_of(heading: str, ruleset: RuleSet) -> int | None:
    """The place on the card of the box that a heading names."""
    return _place_of(heading, tuple(ruleset.places))


@lru_cache(4096)
def _place_of(heading: str, boxes: tuple[str, ...]) -> int | None:
    keys = [*map(_key, _spellings(heading)), _key(heading).removeprefix("box")]
    for key in keys:
        if box := whole_name(boxes, key):
            return boxes.index(box)
    is_another_box = any(is_box_name(named_rules(USUAL), key) for key in keys)
    found = [] if is_another_box else _short_for(heading, boxes)
    return boxes.index(found[0]) if len(found) == 1 else None


@lru_cache(4096)
def _box_called(heading: str) -> str:
    place = place_of(heading, _FULLEST)
    return heading.lower() if place is None else _FULLEST.boxes[place].name


def _short_for(heading: str, boxes: tuple[str, ...]) -> list[str]:
    """The boxes whose words a heading shortens one by one, as "SmStraight" and "3ofKind" do."""
    text = _spellings(heading)[1]
    short = _words(text) if text.isascii() else []
    if len(short) == 1 and len(short[0]) == 2:  # Initials, as in LS.
        short = list(short[0]) if text.isupper() else []
    return [
        box
        for box, words in _by_initials(boxes).get("".join(word[0] for word in short), ())
        if len(short) > 1 or (len(short[0]) > 2 and words[0].startswith(short[0]))
        if all(map(_shortens, short, words))
    ]


def _words(text: str) -> list[str]:
    spaced = re.sub(r"(?i)of ?a?(?= ?k)", " ", text)
    words = (_DIGITS.get(word, word.lower()) for word in _WORD.findall(spaced))
    return [word for word in words if word not in ("of", "a")]


@lru_cache(16)
def _by_initials(boxes: tuple[str, ...]) -> dict[str, list[tuple[str, list[str]]]]:
    found: dict[str, list[tuple[str, list[str]]]] = {}
    for box in boxes:
        if words := _words(box.replace("-", " ")):
            found.setdefault("".join(word[0] for word in words), []).append((box, words))
    return found


def _shortens(short: str, word: str) -> bool:
    letters = iter(word)
    return all(letter in letters for letter in short)
