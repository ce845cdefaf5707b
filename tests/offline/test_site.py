"""The parts of a build that need no runtime. tests/browser/test_app.py runs a whole one."""

import json
import re

import pytest

from rollwise.offline.site import runtime
from rollwise.offline.site.build import FOLDER, Parts, write
from tests.terminal.running import run

STATIC = runtime.PACKAGE / "page"
PAGE = {name: (STATIC / name).read_bytes() for name in ("index.html", "app/service-worker.js")}
PARTS = Parts(PAGE | {"app.js": b"1"}, b"", {"core": b"core"}, {"pig": b"values"}, {})


def files_in(folder):
    paths = filter(lambda path: path.is_file(), (folder / FOLDER).rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.mark.parametrize(
    "change", [{"page": PAGE | {"app.js": b"2"}}, {"archives": {"core": b"new"}}]
)
def test_a_new_build_replaces_the_old_and_never_reuses_a_name(tmp_path, change):
    (tmp_path / "CNAME").write_text("dice.example")
    write(tmp_path, PARTS)
    before = files_in(tmp_path)
    write(tmp_path, PARTS._replace(**change))
    after = files_in(tmp_path)
    shared = before.keys() & after.keys()
    assert all(name.endswith(".bin") and before[name] == after[name] for name in shared)
    assert b"values" in [after[name] for name in shared]
    script = (tmp_path / "service-worker.js").read_text()
    assert json.loads(re.search(r"BUILD = (.*?\n});", script, re.S)[1])["files"].keys() == set(
        after
    )
    assert '="/' not in (tmp_path / "index.html").read_text()
    assert (tmp_path / "CNAME").exists()


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = run("site", str(tmp_path))
    assert (result.code, (tmp_path / "index.html").read_text()) == (2, "mine")
    assert "index.html is not Rollwise's" in " ".join(result.err.split())


def test_a_missing_tool_is_named(tmp_path):
    result = run("site", str(tmp_path / "site"), PATH="", ROLLWISE_HOME=tmp_path)
    assert result.code
    assert "needs npm" in result.err
    assert not (tmp_path / "site").exists()


def test_the_pure_wheels_are_those_that_are_tested():
    tested = (runtime.PACKAGE.parent.parent / "constraints.txt").read_text().split()
    # NumPy has another version in the app, which the browser's tests cover.
    assert [pin.split("==")[0] for pin in runtime.WHEELS if pin not in tested] == ["numpy"]
