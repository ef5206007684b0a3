"""What a game's folder gives to the command line: `draw`, `check`, `sight` and `selfplay`."""

import json
from abc import ABC, abstractmethod
from argparse import Action, ArgumentParser, Namespace
from collections.abc import Mapping

from calthbot.core.failure import Failure


class Tools(ABC):
    """Each command prints its result, as JSON with `options.json`. It raises Failure, or
    ContentError for a file's mistakes. `options.file` is a path, or one of its scenarios' ids."""

    key: str
    """Its ruleset's, which is also the `game` key of its files."""

    @abstractmethod
    def add_options(self, commands: Mapping[str, ArgumentParser]) -> list[Action]:
        """Adds its own flags to those four commands, by name, and returns them. No two games may
        have the same flag."""

    @abstractmethod
    def has_scenario(self, text: str) -> bool:
        """Whether that is the id or the name of one that is built in."""

    @abstractmethod
    def draw(self, options: Namespace) -> None: ...

    @abstractmethod
    def check(self, options: Namespace) -> None: ...

    @abstractmethod
    def sight(self, options: Namespace) -> None: ...

    @abstractmethod
    def selfplay(self, options: Namespace) -> None: ...


def write_picture(options: Namespace, image: bytes) -> None:
    try:
        options.output.write_bytes(image)
    except OSError as error:
        raise Failure(f"{options.output} cannot be written: {error.strerror}") from None
    print(json.dumps({"output": str(options.output)}) if options.json else f"Drew {options.output}")
