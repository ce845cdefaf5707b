"""Bring each language's catalogue up to date with the source, and say what is left to translate.

python scripts/translations.py        # every catalogue
python scripts/translations.py fi     # also start one for Finnish
"""

import sys
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po
from babel.numbers import format_percent

SOURCE = Path(__file__).parents[1] / "src" / "rollwise"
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
                    # A plural is told from a plain message of the same words by its context.
                    context = None if isinstance(message, str) else "count"
                    found.add(message, locations=[(name, None)], context=context)
    return found


def update(tag: str) -> int:
    """Write a language's catalogue, and say how many of its messages are not translated."""
    path, locale = SOURCE / "text" / "locale" / f"{tag}.po", Locale.parse(tag)
    old = Catalog(locale)
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file, locale)
    new = Catalog(locale)
    for message in template():
        if message.id:
            known = old.get(message.id, message.context)
            same = known is not None and known.id == message.id
            blank = "" if isinstance(message.id, str) else ("",) * new.num_plurals
            added = new.add(
                message.id,
                known.string if same else blank,
                message.locations,
                context=message.context,
            )
            added.flags.clear()
    header = {
        "Language": tag,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": new.plural_forms,
        "X-Language-Name": locale.get_display_name().capitalize(),
        "X-Number-Example": format_percent(12.345, locale=locale, decimal_quantization=False),
    }
    with path.open("wb") as file:
        lines = "".join(f'"{key}: {value}\\n"\n' for key, value in header.items())
        file.write(f'msgid ""\nmsgstr ""\n{lines}\n'.encode())
        write_po(file, new, width=0, omit_header=True)
    return sum(not all(forms(each.string)) for each in new if each.id)


def forms(text: str | tuple[str, ...]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


if __name__ == "__main__":
    tags = {path.stem for path in (SOURCE / "text" / "locale").glob("*.po")} | set(sys.argv[1:])
    for each in sorted(tags):
        print(f"{each}: {update(each)} messages to translate")
