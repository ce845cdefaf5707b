"""Write the files that follow from the source: the page's routes and types, and the manual's pages
of commands, routes and rule sets. Run it after changing an operation, a command or a rule set.

With --check it writes nothing, and fails if they are out of date.
"""

import json
import sys
from pathlib import Path

import reference_pages

from rollwise.api import openapi
from rollwise.api.operation import Operation, every_operation
from rollwise.api.screens import SCREENS
from rollwise.games.game import Json

ROOT = Path(__file__).resolve().parent.parent
HEADING = "// Written by scripts/generate.py from rollwise/api. Do not edit it.\n\n"
_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def routes() -> str:
    lines = [f"  {each.name}: {json.dumps(_route(each))},\n" for each in every_operation()]
    return (
        f"{HEADING}export const OPERATIONS = {{\n{''.join(lines)}}};\n\n"
        f"export const SCREENS = {json.dumps(SCREENS, indent=2)};\n"
    )


def _route(operation: Operation) -> Json:
    route = {
        "method": operation.method,
        "path": operation.path,
        "query": [each.name for each in operation.parameters_in("query")],
        "upload": next((each.name for each in operation.parameters_in("upload")), None),
        "cancellable": operation.cancellable,
    }
    return {key: value for key, value in route.items() if value}


def types(document: Json) -> str:
    named = [
        f"  type {name} = {_type(schema, '  ')};\n"
        for name, schema in document["components"]["schemas"].items()
    ]
    signatures = {
        each.name: _signature(each, document["paths"][f"/api{each.path}"][each.method.lower()])
        for each in every_operation()
    }
    operations = f"  type Operations = {_type(_object(signatures), '  ')};\n"
    return f"{HEADING}declare namespace Api {{\n{operations}\n{''.join(named)}}}\n"


def _signature(operation: Operation, described: Json) -> Json:
    """The page gives the path, the query and the body as one object."""
    content = described.get("requestBody", {}).get("content", {})
    body = content.get("application/json", {}).get("schema", _object({}))
    others = described["parameters"] + [
        {"name": each.name, "required": True, "schema": {"$ref": "Blob"}}
        for each in operation.parameters_in("upload")
    ]
    request = {
        "properties": {each["name"]: each["schema"] for each in others} | body["properties"],
        "required": [each["name"] for each in others if each["required"]] + body["required"],
    }
    answer = described["responses"][str(operation.status)].get("content")
    result = answer[operation.media_type]["schema"] if answer else {"type": "null"}
    return _object({"request": request, "result": result})


def _object(properties: Json) -> Json:
    return {"properties": properties, "required": list(properties)}


def _type(schema: Json, indent: str) -> str:
    """A JSON Schema in TypeScript."""
    match schema:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(dict.fromkeys(_type(each, indent) for each in choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"properties": properties, "required": required} if properties:
            inner = indent + "  "
            keys = (
                f"{inner}{key}{'' if key in required else '?'}: {_type(each, inner)};\n"
                for key, each in properties.items()
            )
            return f"{{\n{''.join(keys)}{indent}}}"
        case {"properties": _}:
            return "Record<string, never>"
        case {"type": "object"}:
            return f"Record<string, {_type(schema.get('additionalProperties', {}), indent)}>"
        case {"prefixItems": items}:
            return f"[{', '.join(_type(each, indent) for each in items)}]"
        case {"type": "array"}:
            item = _type(schema.get("items", {}), indent)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case {"type": kind}:
            return _PLAIN.get(kind, kind)
    return "any"


def main() -> None:
    document = openapi.document()
    files = {
        "src/rollwise/page/lib/operations.js": routes(),
        "src/rollwise/page/lib/types.d.ts": types(document),
        "docs/reference/commands.md": reference_pages.commands(),
        "docs/reference/routes.md": reference_pages.routes(document),
        "docs/reference/rule-sets.md": reference_pages.rule_sets(),
    }
    for name, text in files.items():
        path = ROOT / name
        if "--check" not in sys.argv:
            path.write_text(text, encoding="utf-8", newline="\n")
        elif path.read_text("utf-8") != text:
            sys.exit(f"{name} is out of date. Run: python scripts/generate.py")


if __name__ == "__main__":
    main()
