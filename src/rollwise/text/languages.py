"""The languages that Rollwise speaks. Each is a gettext catalogue in the folder `locale`.

People edit a catalogue's .po file, and `scripts/translations.py` compiles it to the .mo file that
is loaded here, which is several times quicker to read.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from gettext import GNUTranslations, c2py
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).with_name("locale")
#: The gettext context of every plural, so that a plain message may have the same English words.
PLURAL_CONTEXT = "count"
#: A Korean particle, written in both of its forms: after a consonant, and after a vowel.
_PARTICLE = re.compile(r"(\w)([^\w\s]*)(이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로)")
#: French "de" and "que" before a value, written "d(e)" and "qu(e)": a vowel takes the e away.
_ELISION = re.compile(r"\b(d|qu)\(e\) (?=(.?))", re.IGNORECASE)
#: French "point(s)" after a number: anything below 2, such as 1,5, takes the singular.
_POINTS = re.compile(r"(\d[\d\xa0]*)(,\d+)? point\(s\)")


class Catalogue:
    """One language's translations. They are loaded when the first is needed."""

    def __init__(self, compiled: Path) -> None:
        self._compiled = compiled
        #: As browsers and HTTP write it: the tag of the file pt_BR.mo is pt-BR.
        self.tag = compiled.stem.replace("_", "-")

    @cached_property
    def _translations(self) -> GNUTranslations:
        with self._compiled.open("rb") as file:
            return GNUTranslations(file)

    @property
    def name(self) -> str:
        """What the language's speakers call it."""
        return self._translations.info()["x-language-name"]

    @cached_property
    def _number_signs(self) -> dict[int, str]:
        example = self._translations.info()["x-number-example"]  # How it writes 1,234.5%.
        before, group, point, after = re.split(r"\d+", example)
        return str.maketrans({",": group, ".": point, "%": after or before})

    def gettext(self, message: str, /) -> str:
        return self._translations.gettext(message)

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        return self._translations.npgettext(PLURAL_CONTEXT, one, many, int(count))

    def number(self, english: str, /) -> str:
        return english.translate(self._number_signs)

    def finish(self, sentence: str, /) -> str:
        if "(" not in sentence:
            return sentence
        sentence = _PARTICLE.sub(_particle, sentence)
        return _POINTS.sub(_points, _ELISION.sub(_elision, sentence))

    def translations_of(self, messages: Iterable[str]) -> dict[str, str]:
        """The messages that read differently in this language, each with its translation."""
        return {each: said for each in messages if (said := self.gettext(each)) != each}

    def for_the_page(self) -> str:
        """The messages that the page's JavaScript uses, as a JavaScript module."""
        import polib

        # Only the .po file says which source files use a message.
        source = polib.pofile(str(self._compiled.with_suffix(".po")))
        messages = {}
        for entry in source.translated_entries():
            if any(file.endswith(".js") for file, _ in entry.occurrences):
                key = "\0".join(filter(None, [entry.msgid, entry.msgid_plural]))
                messages[key] = list(entry.msgstr_plural.values()) or [entry.msgstr]
        form_of = c2py(source.metadata["Plural-Forms"].partition("plural=")[2].rstrip("; "))
        forms = "".join(str(form_of(count)) for count in range(200))
        return _module({"tag": self.tag, "forms": forms, "messages": messages})


def _particle(found: re.Match[str]) -> str:
    """Pick the particle's form by the sound before it. After a Latin letter that is a guess."""
    last, marks, both = found.groups()
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        ends_in_consonant, ends_in_l = final > 0, final == 8
    else:
        ends_in_consonant, ends_in_l = last.lower() in "013678lmnkg", last.lower() in "178l"
    if both == "(으)로":
        return last + marks + ("으로" if ends_in_consonant and not ends_in_l else "로")
    return last + marks + both[0 if ends_in_consonant else 2]


def _elision(found: re.Match[str]) -> str:
    """Give "d’Ana" but "de Ben". An H or a Y keeps the e, because their sound cannot be seen."""
    word, following = found.groups()
    is_vowel = re.match("[aeiouæœø]", unicodedata.normalize("NFD", following), re.IGNORECASE)
    return f"{word}’" if is_vowel else f"{word}e "


def _points(found: re.Match[str]) -> str:
    return found[0].replace("(s)", "" if found[1] in ("0", "1") else "s")


def _module(content: object) -> str:
    return f"export default {json.dumps(content, ensure_ascii=False, separators=(',', ':'))};\n"


@cache
def catalogues() -> dict[str, Catalogue]:
    """Every language but English, by its tag."""
    return {each.tag: each for each in map(Catalogue, sorted(FOLDER.glob("*.mo")))}


def known_tag(wanted: str) -> str | None:
    """The tag of our language for a tag such as de-AT, or for a locale such as pt_BR.UTF-8.

    The same region is best, then the language with no region, and then any other region of it.
    """
    exact = re.split("[.@]", wanted.strip().lower())[0].replace("_", "-")
    language = exact.partition("-")[0]
    ours = {tag.lower(): tag for tag in (ENGLISH, *catalogues())}
    other_regions = (tag for lower, tag in ours.items() if lower.startswith(f"{language}-"))
    return ours.get(exact) or ours.get(language) or next(other_regions, None)


def first_known(wanted: Iterable[str]) -> Catalogue | None:
    """The first of the wanted languages that Rollwise speaks. None is English."""
    return catalogues().get(next(filter(None, map(known_tag, wanted)), ENGLISH))


@cache
def page_modules() -> dict[str, Callable[[], str]]:
    """What the page may import from its folder `languages`: each language, and the list of them."""
    modules = {f"{tag}.js": cache(each.for_the_page) for tag, each in catalogues().items()}
    names = cache(lambda: _module({tag: each.name for tag, each in catalogues().items()}))
    return {"index.js": names, **modules}
