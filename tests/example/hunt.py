"""The race as a club's game, for the parts of the seam that `race` leaves as they are.

A hunt has up to six Hounds against the Fox. In its team's turn each seat takes up to `STEPS` steps,
and may rest sooner. A dash gains a space for each team-mate just ahead. A sniff is never undone.
"""

import json
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import partial

from calthbot.chat.game import Game
from calthbot.chat.replies import note
from calthbot.core import files, pictures
from calthbot.core.content import StoredContent
from calthbot.core.people import SEATS as LEVELS
from calthbot.core.refusals import Refused
from calthbot.core.screen import Attachment, Button, Inset, Screen
from calthbot.core.typed import narrowed
from calthbot.present.home import Offer
from calthbot.present.public_posts import Post
from calthbot.store import codec
from calthbot.store.history import Checkpoint, Turn
from calthbot.table import selfplay
from calthbot.table.ruleset import Invitation, Report
from calthbot.table.session import Progress
from calthbot.table.tools import Tools
from tests.example import race

STEPS = 12
HOUNDS = ("scout", "tracker", "beagle", "basset", "lurcher", "whippet")
SEATS = dict.fromkeys(HOUNDS, "hounds") | {"fox": "foxes"}
BUILT_IN = ({"id": "hunt-1", "name": "The Chase", "hounds": 1},)
BUILT_IN += ({"id": "hunt-big", "name": "The Great Hunt", "hounds": 6},)


def content(scenario):
    return StoredContent(json.dumps({"scenario": scenario}))


def read(pack):
    scenario = files.parse(pack)[0].get("scenario", {})
    if scenario.get("hounds") not in range(1, len(HOUNDS) + 1):
        raise files.ContentError("scenario.hounds: give 1 to 6.")
    return scenario


@dataclass
class Position(race.Position):
    steps: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class HuntPost(Post):
    position: Position


@dataclass(frozen=True, kw_only=True)
class HuntCheckpoint(Checkpoint):
    position: Position


def opening(bundle):
    seats = RULES.seats_in(bundle)
    return Position(dict.fromkeys(seats, 0), to_act=tuple(s for s in seats if s != "fox"))


def bonus(position, seat):
    ahead = [other for other, at in position.spaces.items() if at == position.spaces[seat] + 1]
    return sum(SEATS[other] == SEATS[seat] for other in ahead)


def think(seat, steps, level):
    """It sniffs about for most of its turn, so that the turn is many small answers."""
    return seat, "sniff" if steps < STEPS - 1 else "walk"


class Hunt(race.Race):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.ruleset = RULES

    def apply(self, user, answer):
        if answer[0] not in self.to_act or answer[0] not in self.sides_of(user):
            raise Refused("You cannot do that now.")
        self.chosen = answer

    def apply_default(self, user):
        self.chosen = self.waiting, "rest"

    def advance(self, luck):
        chosen, events, self.chosen, self.events = self.chosen, self.events, None, []
        if not chosen:
            return Progress(events)
        (seat, step), now = chosen, self.position
        before = HuntCheckpoint(position=deepcopy(now))
        turn = Turn(self.saved.event_count, seat, luck.counter, before)
        roll = luck.randrange(6) + 1 if step == "dash" else None
        stride = roll + bonus(now, seat) if roll else step == "walk"
        now.spaces[seat] = min(race.END, now.spaces[seat] + stride)
        now.steps[seat] = STEPS if step == "rest" else now.steps.get(seat, 0) + 1
        mates = tuple(one for one in now.to_act if now.steps.get(one, 0) < STEPS)
        now.to_act = mates or tuple(one for one in now.spaces if SEATS[one] != SEATS[seat])
        now.steps = now.steps if mates else {}
        if now.spaces[seat] == race.END:
            now.to_act, now.result = (), SEATS[seat]
        event = race.Event(f"{seat.title()}: {step}, on {now.spaces[seat]}.", roll)
        same_turn, leads_on = bool(mates), seat in mates
        return Progress([event], [turn], seat, True, same_turn=same_turn, leads_on=leads_on)

    def bar_to_undo(self, events):
        return "A sniff is never taken back." * any("sniff" in event.text for event in events)

    def follow(self, user, route):
        if route:
            _, seat, step = route
            return seat, step
        seat = self.sides_of(user)[0]
        labels = {"dash": f"Dash (+{bonus(self.position, seat)})"}
        steps = ["walk", "dash", "sniff", "rest"] * (seat in self.to_act)
        buttons = [Button(labels.get(one, one.title()), f"do {seat} {one}") for one in steps]
        return Screen(f"The {seat.title()} is on {self.position.spaces[seat]}.", choices=buttons)

    def meaning(self, user, route, checkpoint=None):
        seat, step = self.follow(user, route)
        return seat, step, step == "dash" and bonus((checkpoint or self).position, seat)

    def board(self, events=()):
        return with_lanes(super().board(events), self.position)

    def thinker(self, user, nodes):
        seat = self.sides_of(user)[0]
        return partial(think, seat, self.position.steps.get(seat, 0))


def with_lanes(screen, position):
    """The first two lanes again, each in a picture of its own."""
    lanes = [race.shown(replace(position, spaces={s: at})) for s, at in position.spaces.items()]
    return replace(screen, insets=[Inset(lane.picture, lane.alt) for lane in lanes[:2]])


class HuntRules(race.RaceRules):
    key, title, seats, levels = "hunt", "The Hunt", SEATS, ("recruit", "veteran")
    post, checkpoint = HuntPost, HuntCheckpoint

    def seats_in(self, bundle):
        hounds = json.loads(bundle.text)["scenario"]["hounds"]
        return {seat: SEATS[seat] for seat in (*HOUNDS[:hounds], "fox")}

    def about_seat(self, bundle, seat):
        return "Runs alone" if seat == "fox" else "Runs with the pack"

    def begin(self, saved, options, timing, clock):
        return Hunt(saved, timing, clock, opening(saved.bundle))

    async def load(self, database, saved, timing, clock):
        position = codec.from_data(Position, json.loads(saved.snapshot))
        return Hunt(saved, timing, clock, position), True

    def telling(self, bundle, post, practice):
        told = super().telling(bundle, post, practice)
        return replace(told, illustrated=lambda: with_lanes(told.illustrated(), post.position))

    def examine(self, pack, others):
        scenario = read(pack)
        if scenario["id"] in [one["id"] for one in (*BUILT_IN, *map(read, others))]:
            raise files.ContentError("scenario.id: another hunt has it.")
        picture = pictures.png(race.scene(opening(content(scenario))))
        return Report([f"Adds {scenario['name']}"], [Attachment("hunt.png", picture)])


RULES = HuntRules()


class HuntGame(Game):
    name, title, ruleset = "hunt", RULES.title, RULES

    async def hunts(self, visit):
        added = map(read, await visit.desk.packs.texts(visit.owner, RULES.key))
        return {one["id"]: one for one in (*BUILT_IN, *added)}

    async def offers(self, visit):
        return [Offer(self.name, id, one["name"]) for id, one in (await self.hunts(visit)).items()]

    async def invitation(self, visit, key, team, rival):
        bundle = content((await self.hunts(visit))[key])
        players = RULES.sides(bundle, visit.user, team, rival)
        return Invitation(RULES, bundle, visit.guild, visit.channel, visit.user, players)

    async def topics(self, visit, text):
        return narrowed({"Dash": "Dash", "Run": "Run"}, text)

    async def look_up(self, visit, topic):
        return note("A dash is a run of one die, and one more for each team-mate just ahead.")

    async def hint(self, visit, table, allow):
        return note(f"Try a {table.thinker(visit.user, 0)('veteran')[1]}.")

    async def standing_orders(self, visit):
        return note("A Hound rests when its time runs out.")


class HuntTools(Tools):
    key = RULES.key

    def add_options(self, commands):
        games, teams = commands["selfplay"], dict.fromkeys(SEATS.values())
        return [
            *(games.add_argument(f"--{t}", choices=RULES.levels, default="recruit") for t in teams),
            commands["sight"].add_argument("--looking", choices=["on", "back"], default="on"),
        ]

    def has_scenario(self, text):
        return any(text in (one["id"], one["name"]) for one in BUILT_IN)

    def load(self, named):
        built_in = [one for one in BUILT_IN if str(named) in (one["id"], one["name"])]
        return built_in[0] if built_in else read(files.decode(files.read_bytes(named)))

    def draw(self, options):
        scene = race.scene(opening(content(self.load(options.file))))
        options.output.write_bytes(pictures.png(scene))

    def check(self, options):
        print(f"Valid: {self.load(options.file)['name']}.")

    def sight(self, options):
        at = int(options.hex)
        spaces = range(at + 1, race.END + 1) if options.looking == "on" else range(at)
        print(json.dumps([space for space in spaces if str(space) not in options.occupied]))

    def selfplay(self, options):
        bundle = content(self.load(options.scenario or options.pack[0]))
        players = RULES.sides(bundle, LEVELS[options.hounds], "hounds", LEVELS[options.foxes])
        wish = Invitation(RULES, bundle, 0, 0, players["fox"], players)
        *_, (table, _) = selfplay.play_out(wish, bytes(32), options.nodes)
        print(json.dumps({"wins": {table.result: 1}}))
