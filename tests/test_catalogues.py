"""Catalogues as translators and their tools leave them, and choosing among regional ones."""

import json
import shutil
import subprocess
import sys

import polib
import pytest

from rollwise.games.yacht import box_names as names
from rollwise.server import guard
from rollwise.terminal.language import chosen_language
from rollwise.text import languages
from rollwise.text.languages import catalogues, first_known, page_modules
from scripts.translations import FOLDER, update

WINS = "{player} wins!"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the catalogues, which Rollwise then speaks from."""
    copy = shutil.copytree(FOLDER, tmp_path / "locale")
    monkeypatch.setattr(languages, "FOLDER", copy)
    forget()
    yield copy
    forget()


def forget():
    for cached in catalogues, page_modules, guard._accepted:
        cached.cache_clear()


def edit(path, change):
    """Change a .po file as an editor would, with its long lines wrapped, and run the script."""
    catalogue = polib.pofile(str(path))
    change(catalogue)
    catalogue.save()
    left = update(path)
    forget()
    return left


def for_the_page(tag):
    return json.loads(page_modules()[f"{tag}.js"]().removeprefix("export default ").rstrip(";\n"))


def test_wrapped_lines_lose_no_word_for_a_box(folder):
    words, page = catalogues()["de"].translations_of(names._SYNONYMS), for_the_page("de")
    assert any(len(english) > 78 for english in words)
    polib.pofile(str(folder / "de.po"), wrapwidth=30).save()
    forget()
    assert for_the_page("de") == page
    update(folder / "de.po")
    assert catalogues()["de"].translations_of(names._SYNONYMS) == words


def test_a_fuzzy_entry_stays_fuzzy_and_is_not_shown(folder):
    def doubt(catalogue):
        for english in WINS, "Language":
            catalogue.find(english).flags.append("fuzzy")

    before = update(folder / "de.po")
    assert edit(folder / "de.po", doubt) == before + 2
    assert polib.pofile(str(folder / "de.po")).find(WINS).fuzzy
    assert catalogues()["de"].gettext(WINS) == WINS
    assert "Language" not in for_the_page("de")["messages"]


def test_a_fuzzy_header_is_still_read(folder):
    edit(folder / "de.po", lambda catalogue: setattr(catalogue, "metadata_is_fuzzy", ["fuzzy"]))
    assert (catalogues()["de"].name, catalogues()["de"].number("1,234.5")) == ("Deutsch", "1.234,5")


def test_the_script_keeps_what_a_translator_wrote(folder):
    def annotate(catalogue):
        catalogue.header = "Translated by Ana."
        catalogue.metadata["Last-Translator"] = "Ana"
        catalogue.find(WINS).tcomment = "Not siegt: children play this."

    edit(folder / "de.po", annotate)
    kept = polib.pofile(str(folder / "de.po"))
    assert (kept.header, kept.metadata["Last-Translator"]) == ("Translated by Ana.", "Ana")
    assert kept.find(WINS).tcomment == "Not siegt: children play this."


def asked_over_http(header, query=b""):
    scope = {"query_string": query, "headers": [(b"accept-language", header.encode())]}
    return getattr(guard._language_of(scope), "tag", "en")


def test_a_language_with_a_region_can_be_chosen(folder, monkeypatch):
    update(folder / "pt_BR.po")
    edit(folder / "pt_BR.po", lambda each: setattr(each.find(WINS), "msgstr", "{player} venceu!"))
    brazilian = catalogues()["pt-BR"]
    assert (brazilian.name, brazilian.gettext(WINS)) == ("Português (Brasil)", "{player} venceu!")
    assert {chosen_language(flag) for flag in ("pt_BR", "pt-br", "pt")} == {brazilian}
    monkeypatch.delenv("ROLLWISE_LANG")
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "pt_BR.UTF-8")
    assert chosen_language(None) is brazilian
    assert asked_over_http("pt-BR, en;q=0.5") == asked_over_http("de", b"lang=pt-BR") == "pt-BR"
    assert for_the_page("pt-BR")["tag"] == "pt-BR"
    update(folder / "pt.po")
    forget()
    assert [first_known([tag]).tag for tag in ("pt-BR", "pt-PT", "pt")] == ["pt-BR", "pt", "pt"]


@pytest.mark.parametrize(
    ("header", "tag"),
    [
        ("it-CH, de;q=0.8, en;q=0.7", "de"),
        ("en;q=0.1, sv", "sv"),
        ("sv;q=0.5, ko ; Q=0.9", "ko"),
        ("sv, de", "sv"),
        ("de;q=0", "en"),
        ("de;q=0.000, sv;q=0.1", "sv"),
        ("de-AT, de;q=0, ko;q=0.1", "ko"),
        ("de;q=nan, de;q=7, sv;q=0.2", "sv"),
        ("*", "en"),
        ("", "en"),
    ],
)
def test_accept_language_is_read_by_its_weights(header, tag):
    assert asked_over_http(header) == tag


@pytest.mark.parametrize("command", ["score 33355 fh", "--help", "rules pig --lang de"])
def test_the_terminal_parses_no_po_file(command):
    code = f"from rollwise.terminal.app import *; run({command.split()}); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "rollwise.text.languages" in done.stdout.split()
    assert "polib" not in done.stdout.split()
