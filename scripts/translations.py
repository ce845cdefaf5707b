"""Update each language's .po file from the source, compile it, and say what is left to translate.

python scripts/translations.py        # every catalogue
python scripts/translations.py pt_BR  # also start one for Brazilian Portuguese
"""

import re
import sys
from functools import cache
from pathlib import Path

import polib
from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.plurals import get_plural
from babel.numbers import format_percent

from rollwise.text.languages import PLURAL_CONTEXT

SOURCE = Path(__file__).parents[1] / "src" / "rollwise"
FOLDER = SOURCE / "text" / "locale"
KEYWORDS = {"msg": (1,), "plural": (1, 2)}
#: The lab, and the commands that only report on it, stay in English.
ENGLISH_ONLY = ("lab/", "terminal/reports/simulation", "terminal/commands/simulate")


@cache
def template() -> Catalog:
    """Every message of the Python and of the page."""
    found = Catalog()
    for method, pattern in (("python", "*.py"), ("javascript", "*.js")):
        for path in sorted(SOURCE.rglob(pattern)):
            name = path.relative_to(SOURCE).as_posix()
            if not name.startswith(ENGLISH_ONLY):
                for _, message, _, _ in extract_from_file(method, path, KEYWORDS):
                    context = None if isinstance(message, str) else PLURAL_CONTEXT
                    found.add(message, locations=[(name, None)], context=context)
    return found


def update(path: Path) -> int:
    """Write a .po file and its .mo file, and count the messages that are untranslated or fuzzy.

    Whatever a translator wrote stays, unless its message has left the source.
    """
    locale = Locale.parse(path.stem)
    catalogue = polib.pofile(str(path), wrapwidth=0) if path.exists() else polib.POFile(wrapwidth=0)
    defaults = {
        "Language": path.stem,
        "Plural-Forms": str(get_plural(locale)),
        "X-Language-Name": locale.display_name[0].upper() + locale.display_name[1:],
        "X-Number-Example": format_percent(12.345, locale=locale, decimal_quantization=False),
    }
    catalogue.encoding = "utf-8"
    catalogue.metadata = defaults | catalogue.metadata
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    plural_forms = int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])
    known = {(entry.msgid, entry.msgid_plural): entry for entry in catalogue}
    catalogue.clear()
    for message in filter(lambda each: each.id, template()):
        one, many = message.id if message.pluralizable else (message.id, "")
        blanks = dict.fromkeys(range(plural_forms), "") if many else {}
        new = polib.POEntry(
            msgctxt=message.context, msgid=one, msgid_plural=many, msgstr_plural=blanks
        )
        entry = known.get((one, many), new)
        entry.occurrences, entry.obsolete = [(file, "") for file, _ in message.locations], False
        catalogue.append(entry)
    catalogue.save(str(path), newline="\n")
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
    return len(catalogue) - len(catalogue.translated_entries())


if __name__ == "__main__":
    new = {FOLDER / f"{Locale.parse(tag.replace('-', '_'))}.po" for tag in sys.argv[1:]}
    for each in sorted({*FOLDER.glob("*.po"), *new}):
        print(f"{each.stem}: {update(each)} messages to translate")
