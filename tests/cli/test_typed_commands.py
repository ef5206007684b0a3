"""Commands typed on one line at the practice table, and the suggestions for them."""

import re
from pathlib import Path

import pytest
from simcord.enums import OptionType
from simcord.interactions import command_leaves

from calthbot.app import create_bot
from calthbot.chat.settings import Settings
from calthbot.cli.practice import typed
from calthbot.cli.practice.suggestions import suggest
from calthbot.core.refusals import Refused

ROOT = Path(__file__).parents[2]
ENTITIES = {OptionType.USER: {"@Player 2": "two"}, OptionType.CHANNEL: {"#second-table": "second"}}


@pytest.fixture(scope="module")
def commands():
    tree = create_bot(Settings(_env_file=None)).tree
    return [
        typed.Command(" ".join(path), leaf["description"], leaf.get("options", []))
        for root in tree.get_commands()
        for path, leaf in command_leaves(root.to_dict(tree))
    ]


def examples():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    found = re.findall(r"`(/[a-z][^`]*)`", text) + re.findall(r"(?m)^ *(/[a-z].*)", text)
    return sorted({" ".join(line.split()) for line in found if not re.match(r"/\w+[/.]", line)})


def test_every_command_in_the_docs_can_be_typed(commands):
    """One that only names a command or an option must be asked for the rest."""
    whole, groups = 0, {f"/{command.name.split()[0]}" for command in commands}
    for line in examples():
        if line in ("/data",):  # A folder
            continue
        try:
            typed.read(line.replace(" ...", " unit:C2 target:D3"), commands, ENTITIES)
            whole += ":" in line
        except Refused as refusal:
            if line.endswith(":"):
                assert "Type a value after" in str(refusal), line
            else:
                assert ":" not in line and " needs " in str(refusal), (line, refusal)
                assert line in groups or typed.find(line, commands)[1] == ""
    assert whole >= 15


@pytest.mark.parametrize(
    ("line", "name", "values"),
    [
        ("/game new computer:recruit", "game new", {"computer": "recruit"}),
        (
            "  /Game  NEW Computer: Recruit thread:yes ",
            "game new",
            {"computer": "recruit", "thread": True},
        ),
        (
            "game new opponent:player 2 round_limit:3",
            "game new",
            {"opponent": "two", "round_limit": 3},
        ),
        ("/game new side:Word Bearers", "game new", {"side": "word-bearers"}),
        ("/roll 10d6 3+ private:False", "roll", {"dice": "10d6 3+", "private": False}),
        (
            "/card card:Dark Bargain: free action on:C4",
            "card",
            {"card": "Dark Bargain: free action", "on": "C4"},
        ),
        ("/setup allow:#second-table", "setup", {"allow": "second"}),
        ("/games", "games", {}),
    ],
)
def test_a_line_is_read(commands, line, name, values):
    assert typed.read(line, commands, ENTITIES) == (name, values)


@pytest.mark.parametrize(
    ("line", "upload", "problem"),
    [
        ("/gaem new", None, "Did you mean /game new?"),
        ("/pack", None, "/pack needs one of: "),
        ("hello there, anyone?", None, "There is no /hello here"),
        ("/roll", None, "/roll needs dice:"),
        ("/roll dice:2d6 privat:True", None, "Did you mean private:?"),
        ("/roll dice:2d6 dice:3d6", None, "dice: is given twice"),
        ("/roll dice:2d6 private:maybe", None, "private: takes True or False, not “maybe”"),
        ("/log page:two", None, "page: takes a whole number"),
        ("/undo please", None, "/undo takes nothing"),
        ("/pack add file:box.toml", None, "attach one with the + button"),
        ("/undo", ("box.toml", b""), "/undo takes no file"),
    ],
)
def test_a_mistake_is_named(commands, line, upload, problem):
    with pytest.raises(Refused, match=re.escape(problem)):
        typed.read(line, commands, ENTITIES, upload)


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("/", "/play "),
        ("p", "/play "),
        ("/game n", "/game new "),
        ("/game new comp", "/game new computer:"),
        ("/game new computer:v", "/game new computer:veteran "),
        ("/game new computer:recruit si", "/game new computer:recruit side:"),
        ("/game new opponent:", "/game new opponent:@Player 2 "),
        ("/rules ", "/rules topic:rules,topic,, "),
        ("/rules pin", "/rules topic:rules,topic,pin, "),
        ("/shoot unit:C2 target:D", "/shoot unit:C2 target:shoot,target,D,C2 "),
    ],
)
async def test_what_is_suggested_first(commands, line, first):
    async def echo(command, option, text, filled):
        return [{"name": "asked", "value": f"{command},{option},{text},{''.join(filled.values())}"}]

    assert (await suggest(line, commands, ENTITIES, echo))[0].line == first
