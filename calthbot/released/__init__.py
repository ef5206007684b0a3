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

_unpatched: dict[tuple[str, str], Any] = {}


def find(module: str, name: str) -> Any:
    """What `name` in the old module is today."""
    home, new_name = locate(module, name)
    return getattr(home, new_name)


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
    if holds_others or old in SPLIT or any(map(find_spec, _homes(old))):
        return ModuleSpec(module, _Forwarding(), is_package=True)
    return None


def _homes(old: str) -> list[str]:
    above = max((key for key in MOVED if f"{old}.".startswith(f"{key}.")), key=len, default="")
    moved = [MOVED[above] + old.removeprefix(above)] if above else []
    return [f"calthbot.{home}" for home in (*moved, *SPLIT.get(old, ()))]


class _OldModule(ModuleType):
    """Reads and writes go to wherever the name lives now, so patching it works too."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in dir(self) if not name.startswith("_")]
        if name.startswith("__"):
            raise AttributeError(name)
        return find(self.__name__, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__") or isinstance(value, ModuleType):
            super().__setattr__(name, value)
        else:
            _unpatched.setdefault((self.__name__, name), find(self.__name__, name))
            setattr(*locate(self.__name__, name), value)

    def __delattr__(self, name: str) -> None:
        """Patching tools undo a change to a name that is not a module's own by deleting it."""
        setattr(*locate(self.__name__, name), _unpatched.pop((self.__name__, name)))

    def __dir__(self) -> list[str]:
        old = self.__name__.removeprefix("calthbot.")
        homes = [vars(import_module(home)) for home in _homes(old)]
        names = {n for home in homes for n in home if not isinstance(home[n], ModuleType)}
        return sorted(names | {key.split(":")[1] for key in RENAMED if key.startswith(f"{old}:")})


class _Forwarding(Loader):
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """It has no code of its own."""
