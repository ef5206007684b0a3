"""The files that ship in `data/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ConfigDict, create_model


@cache
def data_folder() -> Path:
    """`calthbot/data` in a wheel, and `data` beside the package in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "data" if (package / "data").is_dir() else package.parent / "data"


def read_toml(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


T = TypeVar("T")


def figures(shape: type[T], name: str) -> T:
    """The file `name`.toml, checked into the dataclass `shape`."""
    loaded: T = _read(shape, name)  # type: ignore[arg-type]
    return loaded


@cache
def _read(shape: type, name: str) -> Any:
    model: Any = create_model(name, __config__=ConfigDict(extra="forbid"), file=(shape, ...))
    tables = read_toml(data_folder() / "companions" / f"{name}.toml")
    return dict(model.model_validate({"file": tables}))["file"]
