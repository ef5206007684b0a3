"""Every public name, with its arguments, and whether today's code still takes it."""

import ast
import importlib
import inspect
import re
import textwrap
from enum import Enum
from pathlib import Path

_MARKS = {
    inspect.Parameter.POSITIONAL_ONLY: "/",
    inspect.Parameter.POSITIONAL_OR_KEYWORD: "",
    inspect.Parameter.VAR_POSITIONAL: "*",
    inspect.Parameter.KEYWORD_ONLY: ":",
    inspect.Parameter.VAR_KEYWORD: "**",
}
_OURS = ("calthbot", "render")


def arguments(thing):
    """Each is its name, after a mark for its kind, and before `=` if it may be left out."""
    is_class = inspect.isclass(thing)
    if not (is_class or inspect.isroutine(thing)) or (is_class and issubclass(thing, Enum)):
        return None
    try:
        parameters = inspect.signature(thing).parameters.values()
    except (ValueError, TypeError):
        return None
    return [f"{_MARKS[p.kind]}{p.name}{'=' * (p.default is not p.empty)}" for p in parameters]


def _bound(statements):
    """The names that these statements define."""
    for node in statements:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (name.id for name in ast.walk(target) if isinstance(name, ast.Name))


def members(cls):
    """Methods, fields, enum members, and what its methods set on `self`."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.startswith(_OURS):
            (tree,) = ast.parse(textwrap.dedent(inspect.getsource(base))).body
            found.update(_bound(tree.body))
            found.update(
                node.attr
                for node in ast.walk(tree)
                if isinstance(node, ast.Attribute)
                and isinstance(node.ctx, ast.Store)
                and getattr(node.value, "id", "") == "self"
            )
    return sorted(name for name in found if not name.startswith("_"))


def _listed():
    """Each module and name in the table of docs/architecture.md."""
    page = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")
    table = page.split("| Module, under `calthbot` | Names |")[1].split("\n\n")[0]
    for row in table.splitlines()[2:]:
        module, *names = re.findall(r"`([\w.]+)`", row)
        yield from ((f"calthbot.{module}", name) for name in names)


def public_names():
    """`module:name` or `module:Class.member`, to its arguments. None is for what takes none.

    These are the names that a new release adds. Earlier records go on holding theirs.
    """
    found = {}
    for module, name in _listed():
        thing = getattr(importlib.import_module(module), name)
        found[f"{module}:{name}"] = arguments(thing)
        for member in members(thing) if inspect.isclass(thing) else ():
            found[f"{module}:{name}.{member}"] = arguments(getattr(thing, member, None))
    return found


def broken(path, then):
    """How a name that took the arguments `then` would now fail its callers, if it would."""
    module, name = path.split(":")
    name, _, member = name.partition(".")
    try:
        thing = getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError):
        return "is gone"
    if member and not (hasattr(thing, member) or member in members(thing)):
        return "is gone"
    if then is None:
        return None
    now = arguments(getattr(thing, member, None) if member else thing)
    return None if now is not None and takes(then, now) else f"took {then}, and now takes {now}"


def takes(then, now):
    """Whether every call that fitted `then` fits `now`."""
    places = {argument.strip(":="): place for place, argument in enumerate(now)}
    for place, old in enumerate(then):
        at = places.pop(old.strip(":="), None)
        if at is None or (old.endswith("=") and not now[at].endswith("=")):
            return False
        if old[0] not in ":*" and (at != place or now[at][0] == ":"):
            return False
    return all(now[at][0] == "*" or now[at][-1] == "=" for at in places.values())
