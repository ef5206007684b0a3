"""A whole game for the host. Two Hounds, the Scout and the Tracker, race the Fox along a track.

Each seat first picks a secret lucky number. After that it walks one space, or dashes as far as a
die shows, doubled on its lucky number. The first to the end wins for its team. Values are `house`.
"""

import json
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

import discord
from discord.app_commands import Range, command, describe

from calthbot.chat import starting
from calthbot.chat.game import Game
from calthbot.chat.replies import respond
from calthbot.core import people, pictures
from calthbot.core.content import StoredContent
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Screen
from calthbot.present.home import Offer
from calthbot.present.notices import clock_text
from calthbot.present.public_posts import Post, Telling
from calthbot.store import codec
from calthbot.store.games import DRAWN
from calthbot.store.history import Checkpoint, Turn
from calthbot.table.ruleset import Invitation, Ruleset, Unverified
from calthbot.table.session import Ending, Progress, Session
from render import scene as art

NAME, END = "The Race", 10
SEATS = {"scout": "hounds", "tracker": "hounds", "fox": "foxes"}
CONTENT = StoredContent(json.dumps({"scenario": {"name": NAME}}))


@dataclass
class Position:
    spaces: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SEATS, 0))
    lucky: dict[str, int] = field(default_factory=dict)
    to_act: tuple[str, ...] = ("scout", "tracker")
    result: str | None = None


@dataclass
class Event:
    text: str
    roll: int | None = None
    secret: int | None = None


# These two tell the host which type to read a stored position as.
@dataclass(frozen=True, kw_only=True)
class RacePost(Post):
    position: Position


@dataclass(frozen=True, kw_only=True)
class RaceCheckpoint(Checkpoint):
    position: Position


def scene(position):
    lanes = range(len(position.spaces))
    tiles = [art.Tile((x, y), str(x), art.Floor.OPEN) for x in range(END + 1) for y in lanes]
    colours = {seat: art.Team.RED if seat == "fox" else art.Team.BLUE for seat in position.spaces}
    counters = [
        art.Counter((space, lane), seat.title(), colours[seat], (art.Figure("helmet"),))
        for lane, (seat, space) in enumerate(position.spaces.items())
    ]
    return art.Scene(art.Ground(tuple(tiles)), counters=tuple(counters))


def shown(position, text=""):
    alt = " ".join(f"The {seat.title()} is on {space}." for seat, space in position.spaces.items())
    return Screen(text, scene(position), alt)


def think(answers, level):
    """Runs in a worker process. The last answer is the boldest."""
    return answers[-1]


class Race(Session):
    def __init__(self, saved, timing, clock, position):
        super().__init__(saved, timing, clock)
        self.ruleset, self.position, self.chosen, self.events = RULES, position, None, []

    to_act = property(lambda self: self.position.to_act)
    is_over = property(lambda self: not self.position.to_act)
    result = property(lambda self: self.position.result)

    def seen(self, checkpoint=None):
        return replace((checkpoint or self).position, lucky={})

    def save(self):
        return codec.to_text(self.position)

    def answers(self, seat):
        return ["walk", "dash"] if seat in self.position.lucky else list("123456")

    # A change is only checked and noted here. `advance` plays it, since only that has the dice.
    def apply(self, user, answer):
        seat = self.sides_of(user)[0]
        if seat not in self.to_act or answer not in self.answers(seat):
            raise Refused("You cannot do that now.")
        self.chosen = seat, answer

    def apply_default(self, user):
        self.chosen = self.waiting, self.answers(self.waiting)[0]

    def end(self, ending, loser):
        winner = next(team for team in SEATS.values() if team != loser)
        self.position.result = winner if loser else DRAWN if ending is Ending.AGREED else None
        self.position.to_act, self.events = (), [Event("The race is stopped.")]

    def rewind(self, turn, agreed):
        self.position, self.events = turn.before.position, [Event("A move is taken back.")]

    def advance(self, luck):
        chosen, events, self.chosen, self.events = self.chosen, self.events, None, []
        if not chosen:  # An ending, an undo, or a change of player or pace.
            return Progress(events)
        (seat, answer), now = chosen, self.position
        before = RaceCheckpoint(position=deepcopy(now))
        turn = Turn(self.saved.event_count, seat, luck.counter, before)
        if answer.isdecimal():
            now.lucky[seat] = int(answer)
            event = Event(f"The {seat.title()} picks a lucky number.", secret=int(answer))
        else:
            roll = luck.randrange(6) + 1 if answer == "dash" else None
            stride = (roll or 1) * (2 if roll == now.lucky[seat] else 1)
            now.spaces[seat] = min(END, now.spaces[seat] + stride)
            how = f"rolls {roll} and dashes" if roll else "walks"
            event = Event(f"The {seat.title()} {how} to {now.spaces[seat]}.", roll)
        mates = tuple(other for other in now.to_act if other != seat)
        now.to_act = mates or tuple(other for other in SEATS if SEATS[other] != SEATS[seat])
        if now.spaces[seat] == END:
            now.to_act, now.result = (), SEATS[seat]
        return Progress([event], [turn], seat, ends_a_wait=True, same_turn=bool(mates))

    def reveals_nothing(self, events, seat):
        return not any(event.roll for event in events)

    def narrate(self, events):
        return [event.text for event in events]

    def board(self, events=()):
        return shown(self.seen())

    def follow(self, user, route):
        if route:
            return route[-1]
        seat = self.sides_of(user)[0]
        lucky = self.position.lucky.get(seat, "yours to pick")
        buttons = [Button(a.title(), f"do {a}") for a in self.answers(seat) if seat in self.to_act]
        return Screen(f"The {seat.title()}'s lucky number is {lucky}.", choices=buttons)

    def thinker(self, user, nodes):
        return partial(think, self.answers(self.sides_of(user)[0]))

    def film(self, frames):
        return partial(pictures.gif, [scene(position) for position, _ in frames])

    async def rematch(self, database, user):
        saved, seat = self.saved, "scout" if "fox" in self.sides_of(user) else "fox"
        return Invitation(RULES, CONTENT, saved.guild_id, saved.channel_id, user, {seat: user})


class RaceRules(Ruleset):
    key, title, seats, events = "race", NAME, SEATS, {"Event": Event}
    post, checkpoint = RacePost, RaceCheckpoint

    def begin(self, saved, options, timing, clock):
        return Race(saved, timing, clock, Position())

    async def load(self, database, saved, timing, clock):
        position = codec.from_data(Position, json.loads(saved.snapshot))
        return Race(saved, timing, clock, position), True

    def public(self, event):
        return replace(event, secret=None)

    def telling(self, bundle, post, practice):
        now, story = post.position, "\n".join(event.text for event in post.events)
        briefing = f"**{bundle.name}**, with {people.mentions(post.players.values())}."
        told = Telling(bundle.name, bundle.name, partial(shown, now, story or briefing))
        if not now.to_act:
            winners = now.result in SEATS.values() and f"The {self.name_of(now.result)} win"
            return replace(told, verdict=winners or "Nobody wins")
        if len(post.players) < len(self.seats_in(bundle)):
            return replace(told, is_open=True)
        team = self.name_of(self.seats[now.to_act[0]])
        who = people.mentions(post.players[seat] for seat in now.to_act)
        return replace(told, turn=f"**{team} to move** · {who}{clock_text(post.timing)}")

    def match_rolls(self, export, events, log):
        if [event.roll for event in events if event.roll] != [die.value + 1 for die in log]:
            raise Unverified("The rolls shown are not those in the log.")
        return len(log)


RULES = RaceRules()


@command(description="Start a race for three, in this channel")
@describe(hours="For each team's turn", computer="The computer is the Fox")
async def race(
    interaction: discord.Interaction, hours: Range[int, 0, 168] = 0, computer: bool = False
):
    async def work(visit):
        players = {"scout": visit.user} | ({"fox": people.SEATS["recruit"]} if computer else {})
        wish = Invitation(RULES, CONTENT, visit.guild, visit.channel, visit.user, players)
        wish = replace(wish, turn_seconds=hours * 3600 or None)
        return await starting.invite(interaction, wish, thread=None)

    await respond(interaction, work)


class RaceGame(Game):
    name, title, ruleset, commands = "race", NAME, RULES, (race,)

    async def offers(self, visit):
        return [Offer(self.name, "1", NAME)]

    async def invitation(self, visit, key, team, rival):
        players = RULES.sides(CONTENT, visit.user, team, rival)
        return Invitation(RULES, CONTENT, visit.guild, visit.channel, visit.user, players)
