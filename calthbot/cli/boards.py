"""`draw`, `check`, `sight` and `selfplay`, each handed to the game that its input is for."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from calthbot.core import files
from calthbot.core.failure import Failure
from calthbot.core.files import ContentError
from calthbot.core.words import count, listed, quoted
from calthbot.table.tools import Tools


class Boards:
    def __init__(self, games: Sequence[Tools]) -> None:
        """The first game gets whatever no other has."""
        self._games = games

    def take_over(self, commands: Mapping[str, ArgumentParser]) -> None:
        self._flags = {game: game.add_options(commands) for game in self._games}
        for name, command in commands.items():
            command.set_defaults(handle=partial(self._run, name))

    def _run(self, command: str, options: Namespace) -> None:
        try:
            if command == "check" and options.file.is_dir():
                _check_folder(options)
                return
            if command == "selfplay" and (options.scenario or "").lower().endswith(".toml"):
                raise Failure(f"--scenario takes no file. Write --pack {options.scenario}.")
            game = next(self._claimants(options), self._games[0])
            self._require_own_flags(game, options)
            getattr(game, command)(options)
        except ContentError as error:
            raise Failure("\ncalthbot: ".join(error.problems)) from None

    def _claimants(self, options: Namespace) -> Iterator[Tools]:
        """By the file, or else by the scenario, or else by the packs."""
        given = vars(options)
        inputs = given.get("file"), given.get("scenario"), *given.get("pack", ())
        for named in filter(None, inputs):
            if isinstance(named, Path) and named.is_file():
                yield self._of_file(named)
            else:
                yield from (game for game in self._games if game.has_scenario(str(named)))

    def _of_file(self, path: Path) -> Tools:
        known = {game.key: game for game in self._games}
        with files.naming(path):
            key = files.game_named_in(files.decode(files.read_bytes(path)))
            if key and key not in known:
                raise ContentError(f"game: {quoted(key)} is not {listed(known, 'or')}.")
        return known[key] if key else self._games[0]

    def _require_own_flags(self, game: Tools, options: Namespace) -> None:
        for other, flags in self._flags.items():
            for flag in flags:
                if other is not game and getattr(options, flag.dest, flag.default) != flag.default:
                    raise Failure(f"{flag.option_strings[0]} is for {other.key}, not {game.key}.")


def _check_folder(options: Namespace) -> None:
    from calthbot.app import folder_packs  # It imports discord, which nothing else here needs.

    names = folder_packs(options.file)
    told = f"Valid: {count(len(names), 'pack')}. {', '.join(names)}".strip()
    print(json.dumps({"valid": True, "packs": names}) if options.json else told)
