"""What is made from the operations: the OpenAPI document, and the generated files."""

import json
import subprocess
import sys
from importlib.resources import files

from openapi_spec_validator import validate

from rollwise.api import openapi
from rollwise.api.encoding import encoded
from rollwise.api.screens import SCREENS


def test_the_document_is_valid_openapi():
    validate(json.loads(encoded(openapi.document())))


def test_every_answer_is_described():
    document = openapi.document()
    for path, at_path in document["paths"].items():
        for described in at_path.values():
            [(status, answer)] = [each for each in described["responses"].items() if each[0] < "3"]
            if status != "204":
                [content] = answer["content"].values()
                schema = content["schema"].get("items", content["schema"])
                assert "$ref" in schema or schema["type"] == "string", path


def test_the_generated_files_are_current():
    checked = subprocess.run(
        [sys.executable, "scripts/generate.py", "--check"], capture_output=True
    )
    assert (checked.returncode, checked.stderr) == (0, b"")


def test_every_screen_has_a_module_and_an_address():
    folder = files("rollwise") / "page" / "screens"
    modules = {each.name for each in folder.iterdir() if each.name.endswith(".js")}
    assert modules == {f"{name}.js" for name in SCREENS.values()}
