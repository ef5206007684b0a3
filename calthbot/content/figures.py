"""A companion's figures, from `data/companions/`."""

from functools import cache
from typing import Any, TypeVar

from pydantic import create_model

from calthbot.content.files import data_folder, read_toml
from calthbot.content.maps import Table
from calthbot.content.schema import validate

T = TypeVar("T")


def figures(shape: type[T], name: str) -> T:
    """The file `name`.toml, checked into the dataclass `shape`."""
    loaded: T = _read(shape, name)  # type: ignore[arg-type]
    return loaded


@cache
def _read(shape: type, name: str) -> Any:
    model: Any = create_model(name, __base__=Table, file=(shape, ...))
    tables = read_toml(data_folder() / "companions" / f"{name}.toml")
    return dict(validate(model, {"file": tables}))["file"]
