import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_transcript_is_what_the_game_prints():
    block = re.search(
        r"```console\n\$ (.*?)\n(.*?)```",
        (ROOT / "docs/reference/terminal.md").read_text("utf-8"),
        re.S,
    )
    command, transcript = block.groups()
    typed = "roll\nroll\nhint\nroll\n"
    played = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", *command.split()],
        input=typed,
        capture_output=True,
        encoding="utf-8",
    )
    for part in transcript.split("...\n"):
        assert part in played.stdout


def test_every_link_in_the_manual_leads_somewhere():
    for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")):
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
                assert anchor in [re.sub(r"\W+", "-", each.lower()) for each in headings], anchor
