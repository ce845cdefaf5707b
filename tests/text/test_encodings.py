import io
import subprocess
import sys

import pytest

from rollwise.text.files import open_text, text_of

UNICODE = ("utf-8", "utf-8-sig", "utf-16")
WESTERN = ("Åsa", "Åke", "Jörg", "Zoë", "Größe", "Süß", "François", "Mum’s", "Ääni", "PÄÄ", "Åsa,°")
WESTERN += ("Süß,Chloé", "Süß,Åse")
KOREAN = ("민준", "서연", "김철수", "민준, 현", "현", "박", "준,풀하우스", "똠방", "하준,믜")
ONLY_UNICODE = ("🎲", "李明", "Łukasz", "€", "Ã©", "⚀⚁⚂")
SAVED = [
    *((name, encoding) for name in WESTERN for encoding in (*UNICODE, "cp1252")),
    *((name, encoding) for name in KOREAN for encoding in (*UNICODE, "cp949")),
    *((name, encoding) for name in ONLY_UNICODE for encoding in UNICODE),
]
FILES = (
    "{0}",
    'name = "{0}"\nbonus = 25\n',
    "Name,Ones,Three of a kind,Small straight,Total\n" + "{0},3,22,30,180\nBo,2,0,30,170\n" * 40,
    "Ana,3\n" * 999 + "{0}\n",
)


@pytest.mark.parametrize(("name", "encoding"), SAVED)
def test_one_name_is_read_wherever_it_stands_in_a_file(name, encoding):
    for text in (" " * shift + file.format(name) for file in FILES for shift in range(16)):
        assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", [*UNICODE, "cp949"])
def test_a_file_that_is_full_of_names_is_read(encoding):
    text = "민준,서연,김철수,180\n" * 20_000
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_file_that_was_cut_off_within_a_character_is_read_up_to_there(encoding):
    start = "Zoë" + ",3" * 20
    assert text_of(f"{start}민".encode(encoding)[:-1]) == f"{start}\ufffd"


@pytest.mark.parametrize("encoding", [*UNICODE, "cp949"])
def test_a_file_that_is_one_long_line_is_read(encoding):
    for shift in range(4):
        text = " " * shift + '"민준","서연",' * 100_000
        assert text_of(text.encode(encoding)) == text


def test_a_rare_korean_syllable_late_in_a_file_is_read():
    text = "민준,180\n" * 999 + "똠,170\n"
    assert text_of(text.encode("cp949")) == text


def test_a_marked_file_with_a_damaged_byte_loses_only_that_byte():
    assert text_of("Åsa,Jörg".encode("utf-8-sig") + b"\xff,3") == "Åsa,Jörg\ufffd,3"


def test_bytes_that_are_no_text_are_replaced():
    assert text_of(b"a\x81\x8d\x8f") == "a\ufffd\ufffd\ufffd"


def test_a_stream_starts_at_the_start_and_leaves_its_file_open():
    file = io.BytesIO("Åsa\r\nJörg\r\n".encode("cp1252"))
    for _ in range(2):
        with open_text(file) as text:
            assert list(text) == ["Åsa\n", "Jörg\n"]


def test_ascii_does_not_load_the_detector():
    program = "import sys; from rollwise.text.files import text_of; text_of(b'Ana')"
    check = "assert 'chardet' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", f"{program}; {check}"]).returncode == 0
