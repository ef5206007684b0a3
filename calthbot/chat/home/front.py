"""The first screen of /play, and the sections that only list the games' buttons."""

from dataclasses import replace

from calthbot.chat.club import founding
from calthbot.chat.layout import Address
from calthbot.chat.replies import Reply, Visit
from calthbot.core.refusals import LeftOut
from calthbot.core.screen import Button, Screen, Tone
from calthbot.core.words import listed
from calthbot.present import home, lists
from calthbot.present.home import CLUB, HOME, PLAY, ROUTE, TRACKER, Offer, Section
from calthbot.present.public_posts import TAKE_TURN
from calthbot.store import clubs, games, listings, servers, sittings
from calthbot.store.games import SavedGame, Status
from calthbot.store.listings import Listing
from calthbot.store.sittings import Sitting

_MOST_LISTED = 5
_WELCOME = "I set up the board, roll the dice and keep the rules. Play in an evening, or over days."
_NO_BOARD = "I roll the dice and keep the score for a game on your own table."
_LEAD = "**`/play` is all that you need to remember.** It leads to everything."
_DICE = "**Dice:** `/roll` `/odds`"
_OF_A_CLUB = "**Opponents, ratings and events:** `/club` `/tournament`"
_SMALL_PRINT = "-# An unofficial fan project · `/privacy` · For moderators: `/setup`"


async def show(visit: Visit) -> Reply:
    found = await listings.of_person(visit.database, visit.user)
    kept = await refereed(visit)
    saved = await games.latest(visit.database, visit.channel)
    hosted = visit.desk.hosted
    notes = [button.note for button in entries(visit, Section.HOME) if button.note]
    text = "\n".join([_WELCOME if hosted else _NO_BOARD, *notes])
    if found or kept:
        text = await own_games(visit, found[:_MOST_LISTED], kept[:_MOST_LISTED])
    if more := len(found[_MOST_LISTED:]) + len(kept[_MOST_LISTED:]):
        text += f"\n-# And {more} more, which `/games` lists."
    trackers = [
        Button(f"{title} tracker", home.own_route(sitting.companion, TRACKER), Tone.MAIN)
        for title, sitting in kept
        if sitting.channel_id == visit.channel
    ]
    shown = {Section.DICE, Section.SETTINGS}
    shown |= {Section.RULES} if entries(visit, Section.RULES) else set()
    shown |= {Section.REFEREES} if await _referees(visit) else set()
    # Someone with a game under way is not drawn to the tutorial first.
    own = [
        replace(b, tone=Tone.PLAIN) if found or kept else b for b in entries(visit, Section.HOME)
    ]
    screen = home.home_screen(
        listed(game.title for game in hosted) or "At the table",
        text,
        [*way_in(visit, saved, found), *trackers, *own],
        await offers(visit),
        shown,
    )
    if hosted and await clubs.find(visit.database, visit.guild):
        screen = replace(screen, footer=[CLUB, *screen.footer])
    return Reply(screen, Address(saved.id if saved else 0))


async def refereed(visit: Visit) -> list[tuple[str, Sitting]]:
    """The asker's games with the companions that this bot has, each with its title."""
    titles = dict(game.switch for game in visit.desk.games if game.switch)
    kept = await sittings.of_person(visit.database, visit.user)
    return [(titles[one.companion], one) for one in kept if one.companion in titles]


async def own_games(visit: Visit, found: list[Listing], kept: list[tuple[str, Sitting]]) -> str:
    remarks: dict[int, str] = {}
    rulesets = [game.ruleset for game in visit.desk.games if game.ruleset]
    for ruleset in rulesets:
        remarks |= await ruleset.remarks(visit.database, visit.user)
    titles = listed((ruleset.title for ruleset in rulesets), "or")
    now = visit.hall.ledger.clock()
    return lists.own_games_text(found, visit.user, now, remarks, titles, kept)


def way_in(visit: Visit, saved: SavedGame | None, own: list[Listing]) -> list[Button]:
    """To the game in this channel."""
    if saved is None or not saved.is_unfinished or saved.kind not in visit.database.kinds:
        return []
    listing = next((one for one in own if one.id == saved.id), None)
    if saved.status is Status.LIVE:
        board = Button("Board" if listing else "Watch the game here", "board")
        has_turn = listing and (listing.is_solo or visit.user in listing.timing.awaited)
        return [TAKE_TURN if has_turn else board]
    if listing and listing.waits_for(visit.user):
        return [Button("Accept", "join", Tone.GO), Button("Decline", "decline")]
    if listing:
        return [Button("Withdraw my challenge", "decline")]
    has_room = len(saved.players) < len(saved.teams)
    return [Button("Join the game here", "join", Tone.GO)] if has_room else []


async def offers(visit: Visit) -> list[Offer]:
    return [offer for game in visit.desk.games for offer in await game.offers(visit)]


def entries(visit: Visit, section: Section) -> list[Button]:
    return [button for game in visit.desk.games for button in game.entries.get(section, ())]


def guide(visit: Visit, name: str = "") -> Reply:
    """/help: that game's guide, or else the first, between what is the same for every game."""
    games = visit.desk.games
    guides = {game: screen for game in games if (screen := game.guide())}
    shown = next((game for game in guides if game.name == name), next(iter(guides), None))
    screen = guides[shown] if shown else Screen(_DICE)
    others = [Button(game.title, home.help_route(game.name)) for game in guides if game != shown]
    title = f"## How to play {shown.title}" if shown and others else "## How to play"
    referees = " ".join(f"`/{game.switch[0]}`" for game in games if game.switch)
    referees = referees and f"**Table referees:** {referees}"
    club = _OF_A_CLUB if visit.desk.hosted else ""
    text = "\n".join(filter(None, [title, _LEAD, screen.text, club, referees, _SMALL_PRINT]))
    own = screen.footer or entries(visit, Section.HOME)
    return Reply(replace(screen, text=text, footer=[PLAY, *own, *others]))


async def rule(visit: Visit, name: str, topic: str) -> Reply:
    if not (game := next((game for game in visit.desk.hosted if game.name == name), None)):
        raise LeftOut
    reply = await game.look_up(visit, topic)
    footer = [*reply.screen.footer, Button("How to play", home.help_route(name)), HOME]
    return replace(reply, screen=replace(reply.screen, footer=footer))


async def rules(visit: Visit) -> Reply:
    buttons = entries(visit, Section.RULES)
    topics = [button for button in buttons if button.note]
    return Reply(home.rules_screen([b for b in buttons if b not in topics], topics))


async def referees(visit: Visit) -> Reply:
    buttons = await _referees(visit)
    lines = [f"**{button.label}**\n-# {button.note}" for button in buttons]
    text = "\n".join(["## 📋 Table referees", _NO_BOARD, *lines])
    return Reply(Screen(text, choices=buttons, footer=[HOME]))


def settings(visit: Visit) -> Reply:
    reminders = Button("Reminders", f"{ROUTE} reminders", note="When I ping you, and when I do not")
    server = Button("Server set-up", f"{ROUTE} server", note="Where games are played here")
    buttons = [
        *([reminders] if visit.desk.hosted else []),
        *entries(visit, Section.SETTINGS),
        Button("Privacy", "privacy", note="What I keep about you, and deleting it"),
        *([server] if visit.manager else []),
        *([CLUB] if visit.desk.hosted and founding.may_create(visit) else []),
    ]
    lines = [f"**{button.label}** · {button.note}" for button in buttons]
    return Reply(Screen("\n".join(["## ⚙️ Settings", *lines]), choices=buttons, footer=[HOME]))


async def _referees(visit: Visit) -> list[Button]:
    """They keep a game for a server's channel, so direct messages have none."""
    off = (await servers.find(visit.database, visit.guild)).off
    on = [game for game in visit.desk.games if visit.guild and game.name not in off]
    return [button for game in on for button in game.entries.get(Section.REFEREES, ())]
