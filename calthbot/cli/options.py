"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path

from calthbot.cli import dice, doctor, serving, upkeep, verify
from calthbot.cli.boards import Boards
from calthbot.games.calth.cli import maps
from calthbot.games.calth.cli.tools import CalthTools
from calthbot.games.calth.players.veteran import BUDGET
from calthbot.games.calth.rules.bout import FARTHEST, USUAL_RANGE
from calthbot.games.calth.rules.hexes import MAX_SIZE
from calthbot.games.hulk.cli.tools import HulkTools
from calthbot.table.tools import Tools

TOOLS: Sequence[Tools] = (CalthTools(), HulkTools())
"""One for each game that is played on a board."""


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="calthbot",
        description="A Discord game master for Betrayal at Calth and Space Hulk. With no command: "
        "`run` if DISCORD_TOKEN is set, and otherwise `practice`.",
    )
    top.add_argument("--version", action="version", version=version("calthbot"))
    top.set_defaults(handle=serving.run_or_practise, port=None, browser=True)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def add(name: str, handle: Callable[..., None], help: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=help)
        command.set_defaults(handle=handle)
        return command

    add("run", serving.run, "connect to Discord")

    practice = add("practice", serving.practise, "play on a simulated Discord in the browser")
    practice.add_argument("--port", type=_whole(1, 65535), help="default: any free port")
    practice.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the URL"
    )

    backup = add("backup", upkeep.backup, "copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", help="a file or a folder (default: among the backups)")

    restore = add("restore", upkeep.restore, "put a backup in the database's place")
    restore.add_argument("file", type=Path)

    add("health", upkeep.health, "exit with 0 if the bot is connected and can save")

    checkup = add("doctor", doctor.doctor, "check the settings, database, token and invite")
    checkup.add_argument(
        "--channel", type=_whole(1), metavar="ID", help="also post, edit and remove a board there"
    )

    games = commands.add_parser("selfplay", help="play computer against computer")
    games.add_argument("--scenario", help="a number, id or name (default: the pack's first, or 1)")
    games.add_argument("--games", type=_whole(1), default=10, help="default: 10")
    games.add_argument("--seed", type=int, default=0, help="default: 0")
    games.add_argument(
        "--nodes", type=_whole(12), default=BUDGET, help=f"a search's budget (default: {BUDGET})"
    )

    sight = commands.add_parser("sight", help="what a hex or square can see, and how far away")
    sight.add_argument("file", type=Path, help="a map or pack, or a scenario's number or id")
    sight.add_argument("hex", help="a hex or a square, such as C4")
    sight.add_argument("--occupied", nargs="*", action="extend", default=[], metavar="HEX")

    draw = commands.add_parser("draw", help="draw a map, or a scenario or board from a pack")
    draw.add_argument("file", type=Path, help="a map or pack, or a scenario's number or id")
    draw.add_argument(
        "-o", "--output", type=Path, default=Path("board.png"), help="default: board.png"
    )

    check = commands.add_parser("check", help="validate a map, a pack, or a folder of packs")
    check.add_argument("file", type=Path)

    odds = add("odds", dice.odds, "exact casualty odds for an attack")
    odds.add_argument("attacker", help='such as "2 boltgun, meltagun"')
    odds.add_argument("defender", help='such as "3 veteran"')
    odds.add_argument("--critical", metavar="WEAPON", help="or none (default: the deadliest)")
    odds.add_argument(
        "--range", type=_whole(1, FARTHEST), default=USUAL_RANGE, help=f"default: {USUAL_RANGE}"
    )
    odds.add_argument("--melee", action="store_true", help="a Melee Attack, not a shot")
    for cover in ("rubble", "barricade", "obscured"):
        odds.add_argument(f"--{cover}", action="store_true")

    roll = add("roll", dice.roll, "roll dice, or work out their odds")
    roll.add_argument("dice", nargs="+", help='such as "10d6 3+"')
    roll.add_argument("--odds", action="store_true", help="the exact distribution, not a roll")

    dice_check = add("verify", verify.verify, "check the dice in a file from /game export")
    dice_check.add_argument("file", type=Path)
    dice_check.add_argument("--hash", help="the hash in the game's first post")

    sheet = add("sheet", maps.sheet, "draw a blank hex sheet, to copy a board from")
    sheet.add_argument("--columns", type=_whole(1, MAX_SIZE), default=12, help="default: 12")
    sheet.add_argument("--rows", type=_whole(1, MAX_SIZE), default=11, help="default: 11")
    sheet.add_argument(
        "-o", "--output", type=Path, default=Path("sheet.png"), help="default: sheet.png"
    )

    add("schema", maps.schema, "print the JSON Schema of a pack")

    Boards(TOOLS).take_over({"selfplay": games, "sight": sight, "draw": draw, "check": check})
    for command in (sight, draw):
        command.add_argument("--scenario", help="which of a pack's (default: its first)")
    for command in (games, odds, check, draw):
        command.add_argument(
            "--pack",
            type=Path,
            action="append",
            default=[],
            metavar="FILE",
            help="use this pack; may be repeated",
        )
    for command in (games, sight, draw, check, odds, roll, dice_check, sheet):
        command.add_argument("--json", action="store_true", help="print JSON")
    return top


def _whole(least: int, most: int = sys.maxsize) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            limit = f"from {least} to {most}" if most < sys.maxsize else f"of at least {least}"
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number {limit}")
        return int(text)

    return read
