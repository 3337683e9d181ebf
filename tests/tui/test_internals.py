"""Textual's private members are used in tui/internals and nowhere else."""

import ast
import inspect
import sys
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest

from predictor_app import tui

FOLDER = Path(tui.__file__).parent


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def is_on_self(attribute):
    return isinstance(attribute.value, ast.Name) and attribute.value.id in ("self", "cls")


def members(definition):
    """The attributes that a class's source reads or writes on `self`."""
    nodes = ast.walk(definition)
    return {node.attr for node in nodes if isinstance(node, ast.Attribute) and is_on_self(node)}


@cache
def classes_in(module):
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def names_of(cls):
    definition = classes_in(sys.modules[cls.__module__])[cls.__name__]
    return {name for name in (*members(definition), *vars(cls)) if is_private(name)}


def inherited_from_textual(cls):
    bases = [base for base in cls.__mro__ if base.__module__.startswith("textual.")]
    return set().union(*map(names_of, bases))


def private_uses(path):
    """Imports, attributes of other objects, and members that a class shares with its bases."""
    parts = path.relative_to(FOLDER).with_suffix("").parts
    module = import_module(".".join([tui.__name__, *parts]))
    found = set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [f"{getattr(node, 'module', '')}.{a.name}".lstrip(".") for a in node.names]
            found |= {name for name in names if name.startswith("textual.") and "._" in name}
        elif isinstance(node, ast.Attribute) and is_private(node.attr) and not is_on_self(node):
            if ast.unparse(node) != "os._exit":
                found.add(node.attr)
        elif isinstance(node, ast.ClassDef) and (cls := vars(module).get(node.name)):
            # Not vars(cls): Textual adds private members of its own to every subclass.
            defined = {getattr(statement, "name", "") for statement in node.body} | {
                name.id
                for statement in node.body
                if isinstance(statement, ast.Assign | ast.AnnAssign)
                for name in ast.walk(statement)
                if isinstance(name, ast.Name)
            }
            found |= (members(node) | defined) & inherited_from_textual(cls)
    return found


def test_no_private_member_is_used_outside_the_folder():
    paths = [path for path in FOLDER.rglob("[!_]*.py") if path.parent.name != "internals"]
    assert paths
    assert {path.name: uses for path in paths if (uses := private_uses(path))} == {}


@pytest.mark.parametrize(
    ("file", "name"),
    [("keyboard.py", "_bindings"), ("keyboard.py", "_clipboard"), ("text_area.py", "_on_key")],
)
def test_the_search_finds_the_uses_inside_it(file, name):
    assert name in private_uses(FOLDER / "internals" / file)
