"""Dataclasses as JSON. Answers and events are tagged with their class's name."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import TypeAdapter
from pydantic_core import to_json

T = TypeVar("T")

FORMAT = 1


_adapters: dict[type, TypeAdapter[Any]] = {}


def adapter(cls: type) -> TypeAdapter[Any]:
    if cls not in _adapters:
        _adapters[cls] = TypeAdapter(cls)
    return _adapters[cls]


def to_data(value: object) -> Any:
    return adapter(type(value)).dump_python(value, mode="json")


def to_text(value: object, /, **beside: Any) -> str:
    """One JSON object, with what is `beside` added to the value's fields or in their place."""
    own = adapter(type(value)).dump_json(value, exclude=set(beside) or None)
    return (b"{%b}" % b",".join(filter(None, (own[1:-1], to_json(beside)[1:-1])))).decode()


def from_data(cls: type[T], data: Any) -> T:
    value: T = adapter(cls).validate_python(data)
    return value


def tagged(value: object) -> dict[str, Any]:
    return {"is": type(value).__name__, **to_data(value)}


def from_tagged(types: Mapping[str, type], data: dict[str, Any]) -> Any:
    return from_data(types[data["is"]], data)


def dumps(data: Any) -> str:
    return to_json(data).decode()
