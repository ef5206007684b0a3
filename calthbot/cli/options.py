"""The commands and their options."""

import argparse
import sys
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from calthbot.cli import dice, doctor, serving, upkeep, verify
from calthbot.games.calth.cli import maps, selfplay
from calthbot.games.calth.players.selfplay import LEVELS
from calthbot.games.calth.players.veteran import BUDGET
from calthbot.games.calth.rules.bout import FARTHEST, USUAL_RANGE
from calthbot.games.calth.rules.hexes import MAX_SIZE
from calthbot.games.calth.rules.terms import Side


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="calthbot",
        description="A Discord game master for Betrayal at Calth. With no command: `run` if "
        "DISCORD_TOKEN is set, and otherwise `practice`.",
    )
    top.add_argument("--version", action="version", version=version("calthbot"))
    top.set_defaults(handle=serving.run_or_practise, port=None, browser=True)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    run = commands.add_parser("run", help="connect to Discord")
    run.set_defaults(handle=serving.run)

    practice = commands.add_parser("practice", help="play on a simulated Discord in the browser")
    practice.add_argument("--port", type=_whole(1, 65535), help="default: any free port")
    practice.add_argument(
        "--no-browser", dest="browser", action="store_false", help="only print the URL"
    )
    practice.set_defaults(handle=serving.practise)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", nargs="?", help="a file or a folder (default: among the backups)")
    backup.set_defaults(handle=upkeep.backup)

    restore = commands.add_parser("restore", help="put a backup in the database's place")
    restore.add_argument("file", type=Path)
    restore.set_defaults(handle=upkeep.restore)

    health = commands.add_parser("health", help="exit with 0 if the bot is connected and can save")
    health.set_defaults(handle=upkeep.health)

    checkup = commands.add_parser("doctor", help="check the settings, database, token and invite")
    checkup.add_argument(
        "--channel", type=_whole(1), metavar="ID", help="also post, edit and remove a board there"
    )
    checkup.set_defaults(handle=doctor.doctor)

    games = commands.add_parser("selfplay", help="play computer against computer")
    games.add_argument("--scenario", help="a number or a name (default: the pack's first, or 1)")
    games.add_argument("--games", type=_whole(1), default=10, help="default: 10")
    games.add_argument("--seed", type=int, default=0, help="default: 0")
    for side in Side:
        games.add_argument(f"--{side}", choices=list(LEVELS), default="random")
    games.add_argument(
        "--nodes", type=_whole(12), default=BUDGET, help=f"the veteran's (default: {BUDGET})"
    )
    games.set_defaults(handle=selfplay.selfplay)

    sight = commands.add_parser("sight", help="what a hex can see, and how far away it is")
    sight.add_argument("file", type=Path, help="a map or pack, or a scenario's number")
    sight.add_argument("hex")
    sight.add_argument("--occupied", nargs="*", action="extend", default=[], metavar="HEX")
    sight.set_defaults(handle=maps.sight)

    draw = commands.add_parser("draw", help="draw a map, or a scenario or board from a pack")
    draw.add_argument("file", type=Path, help="a map or pack, or a scenario's number")
    draw.add_argument(
        "-o", "--output", type=Path, default=Path("board.png"), help="default: board.png"
    )
    draw.set_defaults(handle=maps.draw)

    check = commands.add_parser("check", help="validate a map, a pack, or a folder of packs")
    check.add_argument("file", type=Path)
    check.set_defaults(handle=maps.check)

    odds = commands.add_parser("odds", help="exact casualty odds for an attack")
    odds.add_argument("attacker", help='such as "2 boltgun, meltagun"')
    odds.add_argument("defender", help='such as "3 veteran"')
    odds.add_argument("--critical", metavar="WEAPON", help="or none (default: the deadliest)")
    odds.add_argument(
        "--range", type=_whole(1, FARTHEST), default=USUAL_RANGE, help=f"default: {USUAL_RANGE}"
    )
    odds.add_argument("--melee", action="store_true", help="a Melee Attack, not a shot")
    for cover in ("rubble", "barricade", "obscured"):
        odds.add_argument(f"--{cover}", action="store_true")
    odds.set_defaults(handle=dice.odds)

    roll = commands.add_parser("roll", help="roll dice, or work out their odds")
    roll.add_argument("dice", nargs="+", help='such as "10d6 3+"')
    roll.add_argument("--odds", action="store_true", help="the exact distribution, not a roll")
    roll.set_defaults(handle=dice.roll)

    dice_check = commands.add_parser("verify", help="check the dice in a file from /game export")
    dice_check.add_argument("file", type=Path)
    dice_check.add_argument("--hash", help="the hash in the game's first post")
    dice_check.set_defaults(handle=verify.verify)

    sheet = commands.add_parser("sheet", help="draw a blank hex sheet, to copy a board from")
    sheet.add_argument("--columns", type=_whole(1, MAX_SIZE), default=12, help="default: 12")
    sheet.add_argument("--rows", type=_whole(1, MAX_SIZE), default=11, help="default: 11")
    sheet.add_argument(
        "-o", "--output", type=Path, default=Path("sheet.png"), help="default: sheet.png"
    )
    sheet.set_defaults(handle=maps.sheet)

    schema = commands.add_parser("schema", help="print the JSON Schema of a pack")
    schema.set_defaults(handle=maps.schema)

    draw.add_argument("--board", metavar="ID", help="one of the pack's board faces instead")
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
