"""Hands over to `calthbot.released` when someone asks for a name that has moved, and not before."""

from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any


def released(part: str = "") -> Any:
    return import_module(f"calthbot.released.{part}" if part else "calthbot.released")


def _source(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    """A folder that an upgrade has left with only its `__pycache__` is no package."""
    spec = PathFinder.find_spec(name, path)
    return spec if spec and spec.origin else None


class _Module(ModuleType):
    def __getattr__(self, name: str) -> Any:
        # An import asks a package for a submodule's name before it looks for the file.
        is_private = name.startswith("_") and name != "__all__"
        if is_private or _source(name, vars(self).get("__path__", [])):
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return released().find(self.__name__, name)


class Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not name.startswith("calthbot.") or name.startswith("calthbot.released"):
            return None
        if spec := _source(name, path):
            spec.loader.create_module = lambda _: _Module(name)  # type: ignore[method-assign, union-attr]
        else:
            spec = released().old_module(name)
        return spec


class Released:
    """A member that a class had in a release, and that only `released.members` defines now."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._where = owner.__name__, name

    def __get__(self, instance: object, owner: type) -> Any:
        holder, name = self._where
        return vars(getattr(released("members"), holder))[name].__get__(instance, owner)
