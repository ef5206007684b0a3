"""The host's forms, on a game that has nothing else."""

import asyncio

import pytest
from discord.app_commands import command

from calthbot.chat import forms
from calthbot.chat.client import CalthBot
from calthbot.chat.game import Game
from calthbot.chat.replies import Reply, answered, note
from calthbot.core.form import Field, Form
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from tests.chat.club import fields, text

BANNER = {}


@command(description="Show the banner")
@answered
async def banner(visit) -> None:
    return Reply(Screen("A banner", choices=[Button("Change", "form banner")]))


class Banners(Game):
    commands = (banner,)

    async def form(self, address, words, visit):
        if words != ["banner"]:
            return None
        if not BANNER:
            raise Refused("The banner is gone.")
        colours = [Button(name.title(), name) for name in ("red", "blue", "gold")]
        motto = Field("motto", "Motto", BANNER["motto"])
        paint = Field("colours", "Colours", BANNER["colours"], options=colours, many=True)

        async def submit(filled):
            if filled["motto"].isupper():
                raise motto.refusal("do not shout.")
            BANNER.update(filled)
            return note("Raised")

        return forms.Asking(Form("Banner", [motto, paint]), submit)


@pytest.fixture
def simcord_bot(simcord_bot):
    BANNER.update(motto="Onward", colours="red")
    return CalthBot(simcord_bot.settings, [Banners(simcord_bot.settings)])


async def test_a_refused_form_opens_again_as_it_was_typed_even_after_a_restart(club):
    alice = club.alice
    opened = await club.open_form(alice, await club.say(alice, "banner"), "Change")
    assert fields(opened) == {"motto": "Onward", "colours": ["red"]}
    refused = await club.submit(alice, opened, motto="CHARGE", colours=["blue", "gold"])
    assert "**Motto:** do not shout." in text(refused) and BANNER["motto"] == "Onward"
    await alice.slash(club.channel, "roll", dice="d6")
    assert "rolls (1), refused forms (1)." in text(await club.say(alice, "privacy"))
    opened = await club.open_form(alice, refused, "Open the form again")
    assert fields(opened) == {"motto": "CHARGE", "colours": ["blue", "gold"]}

    settings = club.env.bot.settings
    with club.env.time_context():
        await club.env.bot.put_away()
    await club.env.restart_bot(CalthBot(settings, [Banners(settings)]))
    assert text(await club.submit(alice, opened, motto=" Charge ")) == "Raised"
    assert BANNER == {"motto": "Charge", "colours": "blue gold"}


async def test_two_open_forms_do_not_overwrite_each_other_unseen(club):
    alice, bob = club.alice, club.bob
    hers = await club.open_form(alice, await club.say(alice, "banner"), "Change")
    await club.fill(bob, await club.say(bob, "banner"), "Change", motto="Back")
    refused = await club.submit(alice, hers, motto="Hold")
    assert "**Motto** is `Back`, and you put `Hold`" in text(refused) and BANNER["motto"] == "Back"
    await club.fill(alice, refused, "Open the form again")
    assert BANNER["motto"] == "Hold"

    panel = await club.say(alice, "banner")
    hers = await club.open_form(alice, panel, "Change")
    BANNER.clear()
    assert "The banner is gone." in text((await club.open_form(alice, panel, "Change")).response)
    assert "`@\u200beveryone`" in text(await club.submit(alice, hers, motto="@everyone"))


async def test_a_form_that_is_slow_to_make_is_refused_before_discord_gives_up(monkeypatch):
    monkeypatch.setattr(forms, "_TO_OPEN", 0)
    making = asyncio.get_running_loop().create_future()
    with pytest.raises(Refused, match="too long to open"):
        await forms._in_time(making)
    assert not making.cancelled()
