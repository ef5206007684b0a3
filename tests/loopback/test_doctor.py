import os
from pathlib import Path

import pytest

from calthbot.chat.checkup import check_discord
from calthbot.chat.settings import Settings
from calthbot.games.calth.table.ruleset import RULES
from tests.loopback.conftest import CHANNEL
from tests.loopback.server import TOKEN


async def test_a_sound_set_up_posts_edits_and_removes_a_board(discord, host):
    status, said = await host.finish("doctor", "--channel", str(CHANNEL))
    assert status == 0 and said.endswith("No problem found.\n") and TOKEN not in said
    assert [r.method for r in discord.seen("* /channels/*")] == ["POST", "PATCH", "DELETE"]
    assert discord.posts[CHANNEL][0].files[0].startswith(b"\x89PNG")
    assert discord.sessions == discord.commands == []


async def test_every_problem_is_named_in_one_run(discord, host):
    Path(os.environ["CALTHBOT_DATABASE"]).write_text("wrecked " * 99)  # noqa: ASYNC240
    discord.application |= {"interactions_endpoint_url": "x", "bot_require_code_grant": True}
    discord.guilds, discord.sockets = [], ["refuse"]
    status, said = await host.finish("doctor", CALTHBOT_BACKUP_HOUR="12")
    causes = ("BACKUP_HOURS?", "not sound", "Endpoint URL", "Code Grant", "no server", "WebSockets")
    assert status == 1 and "6 problems found" in said
    assert [cause for cause in causes if cause not in said] == []


@pytest.fixture
def problems(in_process):
    async def find(token=TOKEN):
        found = []
        await check_discord(
            Settings(DISCORD_TOKEN=token), CHANNEL, found.append, next(RULES.first_pictures())
        )
        (problem,) = [finding.text for finding in found if finding.is_problem]
        return problem

    return find


async def test_a_token_or_a_channel_that_will_not_do_is_explained(discord, problems):
    assert "is not set" in await problems("")
    assert "refused DISCORD_TOKEN" in await problems("wrong")
    pasted = await problems(f"<{TOKEN}>")
    assert "Remove `<` and `>`" in pasted and "Reset" not in pasted and TOKEN not in pasted
    for route, status, code, words in (
        ("GET /users/@me", 503, 0, "could not be reached"),
        ("POST /channels/*", 404, 10003, "Copy Channel ID"),
        ("POST /channels/*", 403, 50001, "View Channel"),
        ("POST /channels/*", 403, 50013, "Attach Files"),
        ("PATCH /channels/*", 400, 50083, "could not be edited"),
    ):
        discord.fail(route, status, code)
        assert words in await problems()
    discord.keeps_embeds = False
    assert "Give the bot Embed Links" in await problems()
