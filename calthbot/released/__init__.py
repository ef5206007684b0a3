"""Keeps what was written against a release working. Nothing else imports it, and it may import all.

`paths` says where each name has gone. `adapters` and `chat_adapters` have those whose arguments
changed, and `members` the methods that classes no longer have.
"""

from functools import cache
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from calthbot.released.paths import MOVED, RENAMED, SPLIT

_unpatched: dict[tuple[str, str], list[Any]] = {}


def find(module: str, name: str) -> Any:
    """What `name` in the old module is today."""
    if name == "__all__":
        return [name for name in _names(module) if not name.startswith("_")]
    home, new_name = locate(module, name)
    found = getattr(home, new_name)
    # Only under its old path does a submodule have the names that have left it.
    return import_module(f"{module}.{name}") if _is_part(found, home, name) else found


@cache
def locate(module: str, name: str) -> tuple[ModuleType, str]:
    old = module.removeprefix("calthbot.")
    if renamed := RENAMED.get(f"{old}:{name}"):
        place, _, new_name = renamed.partition(":")
        return import_module(f"calthbot.{place}"), new_name
    for home in map(import_module, _homes(old)):
        if name in vars(home):
            return home, name
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def old_module(module: str) -> ModuleSpec | None:
    old = module.removeprefix("calthbot.")
    holds_others = any(key.startswith(f"{old}.") for key in (*MOVED, *SPLIT))
    homes = list(filter(None, map(find_spec, _homes(old))))
    if holds_others or old in SPLIT or homes:
        is_package = holds_others or any(home.submodule_search_locations for home in homes)
        return ModuleSpec(module, _Forwarding(), is_package=is_package)
    return None


def _homes(old: str) -> list[str]:
    above = max((key for key in MOVED if f"{old}.".startswith(f"{key}.")), key=len, default="")
    moved = [MOVED[above] + old.removeprefix(above)] if above else []
    return [f"calthbot.{home}" for home in (*moved, *SPLIT.get(old, ()))]


def _names(module: str) -> list[str]:
    old = module.removeprefix("calthbot.")
    names = {name for home in (module, *_homes(old)) for name in vars(import_module(home))}
    return sorted(names | {key.split(":")[1] for key in RENAMED if key.startswith(f"{old}:")})


def _is_part(value: Any, package: ModuleType, name: str) -> bool:
    return isinstance(value, ModuleType) and value.__name__ == f"{package.__name__}.{name}"


class _OldModule(ModuleType):
    """Reads and writes go to wherever the name lives now, so patching it works too."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name != "__all__":
            raise AttributeError(name)
        return find(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or _is_part(value, self, name):
            super().__setattr__(name, value)
        else:
            _unpatched.setdefault((self.__name__, name), []).append(find(self.__name__, name))
            setattr(*locate(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        """Patching tools undo a change to a name that is not a module's own by deleting it."""
        setattr(*locate(self.__name__, name), _unpatched[self.__name__, name].pop())

    def __dir__(self) -> list[str]:
        return _names(self.__name__)


class _Forwarding(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """It has no code of its own."""
