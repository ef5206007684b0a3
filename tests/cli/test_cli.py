import asyncio
import io
import json
import threading

import discord
import pytest
from aiohttp import web
from PIL import Image

from calthbot.chat.settings import Settings, unknown_settings
from calthbot.cli import main
from calthbot.core.data import data_folder

MAP = '''[map]
grid = """
. . # . .
. r . . ~
. . . # ~
"""
barricades = ["B2/C2"]

[[map.doors]]
name = "Prímus"
edge = "D1/E1"
sealed = true
'''


@pytest.fixture
def map_file(tmp_path):
    path = tmp_path / "map.toml"
    path.write_text(MAP, "utf-8")
    return path


def output(capsys, *arguments):
    main([str(argument) for argument in arguments])
    return capsys.readouterr().out


def failure(capsys, *arguments):
    with pytest.raises(SystemExit) as exit:
        main([str(argument) for argument in arguments])
    assert exit.value.code
    error = capsys.readouterr().err
    assert "Traceback" not in error
    return error


@pytest.mark.shipped_maps
def test_selfplay_is_seeded_and_counts_every_game(capsys):
    arguments = [
        "selfplay",
        "--scenario",
        "2",
        "--games",
        "4",
        "--ultramarines",
        "random",
        "--json",
    ]
    result = json.loads(output(capsys, *arguments, "--seed", "3"))
    assert result == json.loads(output(capsys, *arguments, "--seed", "3"))
    assert result != json.loads(output(capsys, *arguments, "--seed", "4"))
    assert list(result["wins"]) == ["ultramarines", "word-bearers", "draw"]
    assert sum(result["wins"].values()) == result["games"] == 4 and result["activations"] > 10
    assert "The Wrath of Veridia, 1 game" in output(capsys, "selfplay", "--games", "1")


def test_sight_for_people_and_as_json(capsys, map_file):
    seen = json.loads(output(capsys, "sight", map_file, "d2", "--json"))
    assert seen["B2"] == {"sight": "clear", "range": 2, "barricade": True}
    assert seen["E1"]["range"] == 2 and "C1" not in seen and "D2" not in seen
    assert "B2   clear     2     behind a barricade" in output(capsys, "sight", map_file, "D2")


@pytest.mark.parametrize("source", ["map.toml", "6", data_folder() / "scenarios" / "1.toml"])
@pytest.mark.shipped_maps
def test_draw_takes_a_map_a_scenario_or_its_number(capsys, map_file, tmp_path, source):
    output(capsys, "draw", source, "-o", tmp_path / "out.png")
    assert Image.open(tmp_path / "out.png").width >= 1000


@pytest.mark.parametrize(
    "saved",
    [
        MAP.encode("utf-8-sig"),
        MAP.encode("utf-16"),
        MAP.encode("cp1252"),
        MAP.replace("\n", " \t\r\n").encode(),
        MAP.replace("B2/C2", "b2 / c2").replace(" r ", "\tR\t").encode(),
        MAP.replace('"B2/C2"', "\u201cB2/C2\u201d").encode(),
    ],
)
def test_a_map_as_people_save_it_reads_the_same(capsys, map_file, saved):
    expected = output(capsys, "sight", map_file, "D2", "--json")
    map_file.write_bytes(saved)
    assert output(capsys, "sight", map_file, "D2", "--json") == expected


def test_every_mistake_in_a_map_is_listed(capsys, map_file):
    map_file.write_text(MAP.replace(". r . . ~", ". x . .").replace("B2/C2", "A1/C2"), "utf-8")
    error = failure(capsys, "check", map_file)
    for cause in ("row 2 has 4 hexes, but row 1 has 5", "B2 is 'x'", "A1 and C2 do not touch"):
        assert cause in error


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sight", "nowhere.toml", "A1"], "nowhere.toml: cannot be read"),
        (["sight", "map.toml", "C1"], "C1 is blocked or off the map"),
        (["sight", "map.toml", "A1", "--occupied", "pear"], "'pear' is not a hex"),
        (["draw", "map.toml", "-o", "no/such/folder.png"], "cannot be written"),
        (["selfplay", "--scenario", "9"], "`9` is not a scenario"),
        (["selfplay", "--games", "0"], "at least 1"),
        (["selfplay", "--word-bearers", "genius"], "invalid choice"),
        (["run"], "DISCORD_TOKEN is not set"),
    ],
)
def test_bad_arguments_name_the_cause(capsys, map_file, arguments, cause):
    assert cause in failure(capsys, *arguments)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("grid = ", "not valid TOML"),
        ("", "it changes nothing"),
        ("[map]\ngrd = '. .'", "map.grd: this key is not known"),
        ("[map]\ngrid = 3", "map.grid: A1 is '3'"),
        ("[map]\ngrid = '# #'", "no open hex"),
        (f"[map]\ngrid = '{'.' * 27}'", "at most 26 by 26"),
    ],
)
def test_bad_files_name_the_cause(capsys, map_file, content, cause):
    map_file.write_text(content)
    assert cause in failure(capsys, "draw", map_file)


def test_a_scenario_that_refers_to_nothing_is_refused(capsys, map_file):
    scenario = (data_folder() / "scenarios" / "1.toml").read_text("utf-8")
    map_file.write_text(scenario.replace('door = "Primus"', 'door = "Prim"'), "utf-8")
    assert "'Prim' is not a door of this map. Did you mean 'Primus'?" in failure(
        capsys, "check", map_file
    )


@pytest.fixture
def pretend_discord(monkeypatch):
    """Discord's login routes on loopback, for the token "good". Gives the requests that it saw."""
    seen = []
    user = {"id": "42", "username": "calthbot", "discriminator": "0", "avatar": None}
    application = {"id": "42", "name": "x", "description": "", "icon": None, "owner": user}
    application |= {"bot_public": True, "bot_require_code_grant": False, "verify_key": ""}

    async def answer(request):
        seen.append(f"{request.method} {request.path}")
        good = request.headers["Authorization"] == "Bot good"
        body = {"/users/@me": user, "/oauth2/applications/@me": application}.get(request.path, [])
        headers = {"Content-Type": "application/json"}
        return web.Response(
            body=json.dumps(body).encode(), status=200 if good else 401, headers=headers
        )

    async def no_gateway(self, reconnect):
        seen.append("connect")

    loop = asyncio.new_event_loop()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", answer)
    runner = web.AppRunner(app)
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.TCPSite(runner, "127.0.0.1", 0).start())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{runner.addresses[0][1]}")
    monkeypatch.setattr(discord.AutoShardedClient, "connect", no_gateway)
    yield seen
    asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
    loop.call_soon_threadsafe(loop.stop)
    thread.join()
    loop.close()


def test_with_a_token_in_dotenv_it_syncs_prints_the_invite_and_connects(
    capsys, tmp_path, pretend_discord
):
    (tmp_path / ".env").write_text('DISCORD_TOKEN="good"\r\n', "utf-8-sig")
    printed = output(capsys)
    assert "client_id=42" in printed and "permissions=309237763072" in printed
    assert "good" not in printed
    assert pretend_discord[-2:] == ["PUT /applications/42/commands", "connect"]


@pytest.mark.parametrize(
    ("token", "cure"),
    [
        ("s3cret", "refused DISCORD_TOKEN"),
        ("“s3cret”", "Remove `“` and `”`,"),
        ("'s3cret'", "Remove `'`,"),
        ("<s3cret>", "Remove `<` and `>`,"),
        ("Bot s3cret", "Remove `Bot`,"),
        ("DISCORD_TOKEN=s3cret", "Remove `DISCORD_TOKEN=`,"),
        ("s3cret\u200b", "Remove the zero width space,"),
        ("s3\ncret", "Remove the line break"),
    ],
)
def test_a_bad_token_gets_one_line(capsys, monkeypatch, pretend_discord, token, cure):
    monkeypatch.setenv("DISCORD_TOKEN", token)
    error = failure(capsys, "run")
    assert error.count("\n") == 1 and cure in error and "s3" not in error
    assert ("Reset Token" in error) == (token == "s3cret")


def test_a_bad_setting_is_named(capsys, monkeypatch, tmp_path, pretend_discord):
    monkeypatch.setenv("DISCORD_TOKEN", "good")
    monkeypatch.setenv("CALTHBOT_DATABASE", str(tmp_path))
    for command in ("run", "doctor"):
        assert f"CALTHBOT_DATABASE: {tmp_path} is a folder" in failure(capsys, command)
    (tmp_path / "file").touch()
    monkeypatch.setenv("CALTHBOT_DATABASE", "file/games.db")
    assert "cannot be used" in failure(capsys, "run")
    monkeypatch.setenv("CALTHBOT_SHARDS", "many")
    assert "CALTHBOT_SHARDS" in failure(capsys, "run")


def test_roll_and_its_odds(capsys):
    assert "Read as: 10d6, counting each that is 3 or more" in output(capsys, "roll", "10d6", "3+")
    assert json.loads(output(capsys, "roll", "2x 3d1+1", "--json"))["results"] == [4, 4]
    exact = json.loads(output(capsys, "roll", "2d6 4+", "--odds", "--json"))
    assert exact == {"mean": 1.0, "distribution": {"0": 0.25, "1": 0.5, "2": 0.25}}
    assert "cut off" in output(capsys, "roll", "d6!", "--odds")
    assert "`2d6+`: a number or dice should follow the +" in failure(capsys, "roll", "2d6+")


def test_odds_for_people_and_their_mistakes(capsys):
    assert "11.11%" in output(capsys, "odds", "boltgun", "veteran")
    assert "11.11%" in output(capsys, "odds", "2 veterans", "veteran", "--melee")
    assert "not one of the attacker's" in failure(
        capsys, "odds", "boltgun", "veteran", "--critical", "flamer"
    )
    assert "no weapon that reaches" in failure(capsys, "odds", "flamer", "veteran", "--range", "4")


def test_a_name_that_the_terminal_cannot_show_is_no_crash(tmp_path, monkeypatch):
    (tmp_path / "p.toml").write_text('[profiles.veteran]\nname = "Vétéran"\narmour = 3', "utf-8")
    out = io.TextIOWrapper(io.BytesIO(), "ascii", write_through=True)
    monkeypatch.setattr("sys.stdout", out)
    main(["check", "p.toml"])
    assert b"armour 2 ? 3" in out.buffer.getvalue()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        (r'CALTHBOT_DATABASE="C:\bots\new\calth.db"', "Drop the double quotes"),
        ("CALTHBOT_DATABASE=“games.db”", "Drop the quotes: “"),
        (
            "CALTHBOT_BACKUP_HOUR=12",
            "not a known setting, so it is ignored. Did you mean CALTHBOT_BACKUP_HOURS?",
        ),
        ("calthbot_token=s3cret", "Did you mean DISCORD_TOKEN?"),
        ("TOKEN=s3cret", "TOKEN is not a known setting, so it is ignored. Did you mean DISCORD_"),
        ("DISCORD_BOT_TOKEN=s3cret", "Did you mean DISCORD_TOKEN?"),
        ("DISCORD_TOKN=s3cret", "Did you mean DISCORD_TOKEN?"),
        ("DATABASE=games.db", "Did you mean CALTHBOT_DATABASE?"),
        ("DISCORD_TOKEN=\ns3cret", "Line 2 of .env cannot be read"),
        ('# Mine\n\nDISCORD_TOKEN="s3cret', "Line 3 of .env cannot be read"),
        ("CALTHBOT_TOKEN:s3cret", "Line 1 of .env cannot be read"),
        ("CALTHBOT_DATABASE=$HOME/x.db", "CALTHBOT_DATABASE: $HOME would be a name in the path"),
        (r"CALTHBOT_BACKUPS=%APPDATA%\b", "CALTHBOT_BACKUPS: %APPDATA% would be a name"),
    ],
)
def test_a_setting_is_never_misread_in_silence(capsys, monkeypatch, tmp_path, line, advice):
    monkeypatch.delenv("CALTHBOT_DATABASE")
    (tmp_path / ".env").write_text(line, "utf-8")
    error = failure(capsys, "run")
    assert advice in error and "s3cret" not in error.lower()


def test_doctor_counts_a_line_that_cannot_be_read_and_says_so_once(capsys, caplog, tmp_path):
    (tmp_path / ".env").write_text("\n" * 6 + "DISCORD_TOKEN: s3cret")
    with pytest.raises(SystemExit):
        main(["doctor"])
    out, error = capsys.readouterr()
    assert "PROBLEM  1 setting would be ignored" in out and "settings can be read" not in out
    assert error.count("Line 7 of .env") == 1 and not caplog.records


def test_settings_that_work_get_no_complaint(monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("GITHUB_TOKEN", "theirs")
    (tmp_path / "$old").mkdir()
    lines = (
        "# Mine\nDISCORD_TOKEN=a\nTOKEN=b\nTZ=UTC\nCALTHBOT_BACKUPS=$old\nCALTHBOT_PACKS=${HOME}"
    )
    (tmp_path / ".env").write_text(lines)
    settings = Settings()
    assert (settings.backups.name, settings.packs, unknown_settings()) == ("$old", tmp_path, [])
