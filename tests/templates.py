"""The source's message templates, and a language that translates just those."""

import ast
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

import rollwise

SOURCE = Path(rollwise.__file__).parent


@cache
def trees():
    paths = sorted(SOURCE.rglob("*.py"))
    return {path.relative_to(SOURCE).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def templates_of(call):
    return call.args[: 2 if name_of(call.func) == "plural" else 1]


def is_literal(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def calls_in_scope(tree, names):
    """Each call, with what its function and its module assign to each name."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    within = {node for function in functions for node in ast.walk(function)}
    outside = [node for node in ast.walk(tree) if node not in within]
    constants = [node for node in outside if isinstance(node, ast.Assign)]
    for nodes in [outside, *(list(ast.walk(function)) for function in functions)]:
        assigned = defaultdict(list)
        for node in constants + nodes:
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                assigned[node.targets[0].id].append(node.value)
        for node in nodes:
            if isinstance(node, ast.Call) and name_of(node.func) in names:
                yield node, assigned


@cache
def catalogue():
    """Every template that an extractor would find."""
    made = (
        call for tree in trees().values() for call, _ in calls_in_scope(tree, {"msg", "plural"})
    )
    return {node.value for call in made for node in templates_of(call) if is_literal(node)}


class Dotted:
    """A language with a dot for each letter, so any letter that is left was never translated."""

    tag = "xx"

    def gettext(self, template):
        assert template in catalogue()
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or "·", template)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)

    def number(self, english):
        return english

    finish = number
