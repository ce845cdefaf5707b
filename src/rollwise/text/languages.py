"""The languages that Rollwise speaks. Each is one gettext catalogue in the folder `locale`."""

import json
import re
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from gettext import c2py
from pathlib import Path

ENGLISH = "en"
_FOLDER = Path(__file__).with_name("locale")
_STRINGS = r'((?:"(?:[^"\\\n]|\\.)*"\n)+)'
_FIELD = re.compile(rf"^(msgid|msgid_plural|msgstr)(?:\[\d\])? {_STRINGS}", re.MULTILINE)
#: A Korean particle, written in both of its forms: after a consonant, and after a vowel.
_PARTICLE = re.compile(r"(\w)([^\w\s]*)(이\(가\)|은\(는\)|을\(를\)|과\(와\)|\(으\)로)")


class Catalogue:
    """One language's translations. The file is read when the first is asked for.

    It is read as it is written, so that neither a clone nor a wheel has anything to compile.
    """

    def __init__(self, tag: str) -> None:
        self.tag = tag

    @cached_property
    def _entries(self) -> list[str]:
        text = (_FOLDER / f"{self.tag}.po").read_text("utf-8")
        entries = (f"{entry}\n" for entry in text.split("\n\n"))
        return [entry for entry in entries if not re.search("^#, .*fuzzy", entry, re.MULTILINE)]

    @cached_property
    def _translations(self) -> dict[str, list[str]]:
        return _read(self._entries)

    @cached_property
    def _header(self) -> dict[str, str]:
        lines = _read(self._entries[:1])[""][0].splitlines()
        return {key: value for key, _, value in (line.partition(": ") for line in lines)}

    @property
    def name(self) -> str:
        """What its speakers call it."""
        return self._header["X-Language-Name"]

    @cached_property
    def _number_signs(self) -> dict[int, str]:
        example = self._header["X-Number-Example"]  # How it writes 1,234.5%.
        group, point, percent = re.split(r"\d+", example)[1:]
        return str.maketrans({",": group, ".": point, "%": percent})

    def plural_form(self, count: int) -> int:
        return int(_plural_rule(self._header["Plural-Forms"])(int(count)))

    def gettext(self, message: str, /) -> str:
        return self._translations.get(message, [message])[0]

    def ngettext(self, one: str, many: str, count: int, /) -> str:
        if forms := self._translations.get(_plural_key(one, many)):
            return forms[self.plural_form(count)]
        return one if count == 1 else many

    def number(self, english: str, /) -> str:
        return english.translate(self._number_signs)

    def finish(self, sentence: str, /) -> str:
        return _PARTICLE.sub(_particle, sentence) if "(" in sentence else sentence

    def translations_of(self, messages: Iterable[str]) -> dict[str, str]:
        """A few messages, without the time that reading them all takes."""
        wanted = set(messages)
        starts = tuple(f'msgid "{message[:20]}' for message in wanted)
        some = [
            entry for entry in self._entries if entry[entry.find("msgid ") :].startswith(starts)
        ]
        return {key: forms[0] for key, forms in _read(some).items() if key in wanted}

    def for_the_page(self) -> str:
        """The page's own messages, as a JavaScript module."""
        own = _read(
            entry for entry in self._entries if re.search(r"^#: .*\.js", entry, re.MULTILINE)
        )
        forms = "".join(str(self.plural_form(count)) for count in range(200))
        return _module({"tag": self.tag, "forms": forms, "messages": own})


def _read(entries: Iterable[str]) -> dict[str, list[str]]:
    """Each message that is translated, with its forms."""
    found = {}
    for entry in entries:
        fields = [(name, _unquoted(strings)) for name, strings in _FIELD.findall(entry)]
        english = [text for name, text in fields if name != "msgstr"]
        forms = [text for name, text in fields if name == "msgstr"]
        if forms and all(forms):
            found[_plural_key(*english)] = forms
    return found


def _unquoted(strings: str) -> str:
    text = strings[1:-2].replace('"\n"', "")
    return str(json.loads(f'"{text}"', strict=False)) if "\\" in text else text


def _plural_key(*forms: str) -> str:
    return "\0".join(forms)


@cache
def _plural_rule(header: str) -> Callable[[int], int]:
    return c2py(header.partition("plural=")[2].rstrip("; "))


def _particle(found: re.Match[str]) -> str:
    """The form that suits the sound before it. For Latin letters that is a guess."""
    last, marks, both = found.groups()
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        is_closed, is_l = final > 0, final == 8
    else:
        is_closed, is_l = last.lower() in "013678lmnkg", last.lower() in "178l"
    if both == "(으)로":
        return last + marks + ("으로" if is_closed and not is_l else "로")
    return last + marks + both[0 if is_closed else 2]


def _module(content: object) -> str:
    return f"export default {json.dumps(content, ensure_ascii=False, separators=(',', ':'))};\n"


@cache
def catalogues() -> dict[str, Catalogue]:
    """Every language but English, by its tag."""
    return {path.stem: Catalogue(path.stem) for path in sorted(_FOLDER.glob("*.po"))}


def first_known(wanted: Iterable[str]) -> Catalogue | None:
    """The first language that there is among some such as de-AT or sv_SE.UTF-8. None is English."""
    for each in wanted:
        tag = re.split(r"[-_.;@]", each.strip().lower())[0]
        if tag == ENGLISH or tag in catalogues():
            return catalogues().get(tag)
    return None


@cache
def page_modules() -> dict[str, Callable[[], str]]:
    """What the page may import from its folder `languages`: each language, and the list of them."""
    modules = {f"{tag}.js": cache(each.for_the_page) for tag, each in catalogues().items()}
    names = cache(lambda: _module({tag: each.name for tag, each in catalogues().items()}))
    return {"index.js": names, **modules}
