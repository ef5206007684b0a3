"""Events in words. One piece's steps and turns make one line, and so do its shots at one target."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from calthbot.core.scribe import shown
from calthbot.core.words import count, sentence
from ...rules import events as ev
from ...rules.dice import Angle, Verdict
from ...rules.events import Cause, Event, Fire, Mishap
from ...rules.game import View
from ...rules.mission import GENESTEALERS, MARINES, Aim
from ...rules.position import BLIP, Force, Phase, Ref, Stand
from . import endings, names

_HOW = {Fire.OVERWATCH: " on overwatch", Fire.ON_THE_MOVE: " on the move"}
_STANDS = {Stand.OVERWATCH: "goes on overwatch", Stand.GUARD: "stands guard"}
_MENDED = {Mishap.CLEARED: "clears the jam", Mishap.RELOADED: "reloads"}
_MISHAPS = {
    Mishap.JAMMED: "⚠️ **Jammed.**",
    Mishap.OVERLOADED: "⚠️ The gun **overloads**.",
    Mishap.BURST: "💥 A triple: **the cannon bursts.**",
}
_VERDICTS = {Verdict.DRAWN: "A draw.", Verdict.BEATEN_OFF: "Beaten off."}
_ROLLS = {
    Cause.SAVE: ("Save", "The armour holds."),
    Cause.FEEL_NO_PAIN: ("Feel No Pain", "The wound is ignored."),
    Cause.EXPLOSION: ("Explosion", "💥 **It explodes.**"),
}
"""What each is called, and what it means if every die succeeds."""


@dataclass(slots=True, eq=False)
class Line:
    parts: list[tuple[str, bool]] = field(default_factory=list)
    """Words, and whether they are only dice."""
    matters: bool = False
    """It is kept when a story is shortened."""
    is_grave: bool = False
    """A Marine's death or an objective, which is the last to be left out."""
    actor: Ref | None = None
    deeds: list[str] = field(default_factory=list)
    """What the actor did without rolling. These come first."""
    topic: object = None
    """A later event with the same topic joins this line."""
    name: str = ""
    cp: int = 0

    def add(self, words: str, matters: bool = False) -> None:
        self.parts.append((words, False))
        self.matters |= matters

    def roll(self, words: str) -> None:
        self.parts.append((words, True))

    def text(self, dice: bool = True) -> str:
        deeds = [f"**{self.name}** {', '.join(self.deeds)}."] if self.deeds else []
        words = (words for words, is_dice in self.parts if dice or not is_dice)
        return " ".join((*deeds, *words, *([f"({self.cp} CP)"] if self.cp else [])))


def narrate(view: View, events: Sequence[Event]) -> list[str]:
    return [line.text() for line in lines(view, events)]


def lines(view: View, events: Iterable[Event]) -> list[Line]:
    teller = _Teller(view)
    for event in events:
        teller.tell(event)
    return teller.lines


class _Teller:
    def __init__(self, view: View) -> None:
        self.view, self.lines = view, list[Line]()
        self.doing: Line | None = None
        """The line of deeds that is still open. Overwatch fire does not close it."""
        self.start = ""
        """Where its last deed began, if that is a move."""
        self.paid = 0
        """Command points for the action that comes next."""
        self.aimed_at = ""

    def tell(self, event: Event) -> None:
        for part in (self._deeds, self._shots, self._blows, self._blips, self._turn, self._hive):
            if part(event):
                return

    @property
    def last(self) -> Line:
        return self.lines[-1] if self.lines else self._new()

    def _new(self, words: str = "", matters: bool = False, topic: object = None) -> Line:
        self.lines.append(Line([(words, False)] if words else [], matters, topic=topic))
        self.doing = None
        self._pay(self.lines[-1])
        return self.lines[-1]

    def _on(self, topic: object, words: str) -> Line:
        """The last line if it has that topic, or else a new one that begins with these words."""
        return (
            self.last if self.lines and self.last.topic == topic else self._new(words, topic=topic)
        )

    def _pay(self, line: Line) -> None:
        line.cp, self.paid = line.cp + self.paid, 0

    def _name(self, what: Ref) -> str:
        return names.target(self.view, what)

    def _did(self, who: Ref, deed: str, matters: bool = False) -> Line:
        line = self.doing
        if line is None or line.actor is None or line.actor.id != who.id:
            line = self.doing = self._new()
            line.actor, line.name = who, self._name(who)
        line.deeds.append(deed)
        line.matters |= matters
        self.start = ""
        self._pay(line)
        return line

    def _moved(self, move: ev.Moved) -> None:
        start, line = self.start, self.doing
        if start and line and line.actor and line.actor.id == move.who.id:
            line.deeds.pop()
        else:
            start = f"moves from {move.who.square}" if move.who.square else "comes in"
        self._did(move.who, f"{start} to {move.to}")
        self.start = start

    def _deeds(self, event: Event) -> bool:
        view = self.view
        match event:
            case ev.CommandSpent():
                self.paid = event.points
            case ev.Moved(teleported=True):
                self._did(event.who, f"teleports to {event.to}", matters=True)
            case ev.Moved():
                self._moved(event)
            case ev.Turned():
                self._did(event.who, f"faces {event.facing}")
            case ev.DoorWorked(who=None):
                change = "opens" if event.opened else "closes"
                self._new(f"🌀 {sentence(names.barrier(view, event.square))} {change}.")
            case ev.DoorWorked(who=Ref() as who):
                change = "opens" if event.opened else "closes"
                self._did(who, f"{change} {names.barrier(view, event.square)}")
            case ev.Stood():
                self._did(event.who, _STANDS[event.stand])
            case ev.GunChanged() if event.what in _MENDED:
                self._did(event.who, _MENDED[event.what])
            case ev.Sealed():
                lost = f", and what waits there is lost ({len(event.lost)})" if event.lost else ""
                self._did(event.who, f"seals entry {event.entry}{lost}", matters=True)
            case ev.Left():
                self._did(event.who, "leaves by the exit", matters=True)
            case ev.Morphed():
                self._did(event.who, f"morphs the {names.weapon(view, event.weapon)}")
            case ev.VolleyBegan():
                self._did(event.who, f"begins a volley of {event.ap} AP")
            case ev.PowerUsed():
                self._did(event.who, f"uses {view.figures.powers[event.power].name}", matters=True)
            case _:
                return False
        return True

    def _shots(self, event: Event) -> bool:
        match event:
            case ev.Fired():
                self._fired(event)
            case ev.Rolled(cause=Cause.SHOT):
                at = "" if event.target.square == self.aimed_at else f"{self._name(event.target)} "
                self.last.roll(f"{at}{shown(event.dice)}{_needs(event.needs)}")
            case ev.Rolled(cause=Cause.FLAMES | Cause.BURST):
                what = "🔥 The flames catch" if event.cause is Cause.FLAMES else "💥 It catches"
                line = self._new(f"{what} {self._name(event.target)}.")
                line.roll(f"{shown(event.dice)}{_needs(event.needs)}")
            case ev.Rolled() if event.cause in _ROLLS:
                name, success = _ROLLS[event.cause]
                self.last.roll(f"{name} {shown(event.dice)}{_needs(event.needs)}")
                if min(event.dice) >= event.needs:
                    self.last.add(success, matters=True)
            case ev.GunChanged():
                self.last.add(_MISHAPS[event.what], matters=True)
                self.last.topic = None
            case ev.TooHard():
                self.last.add(f"{self._name(event.who)} is Hard to Kill, and lives.")
            case ev.LookedOut():
                self.last.add(f"Look Out Sir! {self._name(event.by)} takes the wound.", True)
            case ev.Slain():
                fate = "destroyed unseen" if event.who.kind == BLIP else "slain"
                self.last.add(f"💀 **{self._name(event.who)} is {fate}.**", matters=True)
                self.last.is_grave |= event.who.is_marine
                self.last.topic = None
            case ev.Broken():
                self.last.add("It is destroyed.", matters=True)
                self.last.topic = None
            case _:
                return False
        return True

    def _fired(self, shot: ev.Fired) -> None:
        is_overwatch, doing = shot.how is Fire.OVERWATCH, self.doing
        weapon = self.view.figures.weapons[shot.weapon]
        what = shot.target if shot.area or shot.at is None else self._name(shot.at)
        words = (
            f"{'🔥' if weapon.flame else '🎯'} **{self._name(shot.who)}** fires the {weapon.name}"
            f"{_HOW.get(shot.how, '')} at {what}."
        )
        topic = (shot.who.id, shot.weapon, what, is_overwatch)
        # Several Marines may fire in turn at each step of one run.
        run = self.lines[self.lines.index(doing) :] if doing and is_overwatch else self.lines[-1:]
        if line := next((line for line in run if line.topic == topic), None):
            self.lines[:] = [*(other for other in self.lines if other is not line), line]
            self._pay(line)
        else:
            self._new(words, matters=weapon.flame, topic=topic)
        self.doing, self.aimed_at = (
            doing if is_overwatch else None,
            "" if shot.area else shot.target,
        )

    def _blows(self, event: Event) -> bool:
        match event:
            case ev.Fought():
                side = "" if event.angle is Angle.FRONT else f" from the {event.angle}"
                names_ = self._name(event.attacker), self._name(event.defender)
                line = self._new(f"⚔️ **{names_[0]}** assaults **{names_[1]}**{side}.")
                ours, theirs = event.dice[: event.attack_dice], event.dice[event.attack_dice :]
                line.roll(f"{shown(ours)} against {shown(theirs)}, {_scores(event.scores)}.")
            case ev.Rerolled():
                now = f", {_scores(event.scores)}" if event.scores else ""
                self.last.roll(f"{event.rule} {shown(event.dice)}{now}.")
            case ev.FightEnded():
                if event.verdict in _VERDICTS:
                    self.last.add(_VERDICTS[event.verdict], matters=True)
            case ev.Struck():
                words = f"⚔️ **{self._name(event.who)}** strikes {self._name(event.target)}."
                self._pay(self._on((event.who.id, event.target.id), words))
            case ev.Rolled(cause=Cause.BLOW):
                self.last.roll(f"{shown(event.dice)}{_needs(event.needs)}")
            case _:
                return False
        return True

    def _blips(self, event: Event) -> bool:
        view = self.view
        match event:
            case ev.BlipPlaced(at=""):
                self._new("-# A blip finds no way in, and goes back to the stack.")
            case ev.BlipPlaced():
                where = f"entry {event.at}" if view.entry(event.at) else event.at
                waits = ", where it must wait" if event.waits else ""
                self._on(ev.BlipPlaced, "📡").add(f"Blip {event.piece[1:]} at {where}{waits}.")
            case ev.StackFilled():
                what = "new blips join" if event.later else "used blips refill"
                self._new(f"-# {event.blips} {what} the stack.")
            case ev.Converted():
                how = "converts" if event.by_choice else "is seen"
                holds = names.models(view, view.mission.blips[event.holds].models)
                self._new(f"👁️ **{self._name(event.who)}** {how}: **{holds}**.", matters=True)
            case ev.Appeared():
                where = event.who.square or f"entry {event.entry}"
                self.last.roll(f"No. {event.who.id[1:]} at {where}.")
            case ev.NoRoom():
                self.last.add(f"One {names.kind(view, event.kind)} has no room, and is lost.")
            case _:
                return isinstance(event, ev.BlipDrawn)
        return True

    def _turn(self, event: Event) -> bool:
        mission = self.view.mission
        match event:
            case ev.TurnBegan(phase=Phase.MARINES | Phase.GENESTEALERS):
                team = names.team(
                    mission, MARINES if event.phase is Phase.MARINES else GENESTEALERS
                )
                self._new(f"⏱️ **Turn {event.turn}: the {team}.**", matters=True)
            case ev.CommandDrawn(again=True):
                self._new(f"{names.seat(mission, event.seat)}: command points are drawn again.")
            case ev.CommandShown():
                whose = "" if event.seat == MARINES else f"{names.seat(mission, event.seat)} "
                line = self._on(ev.CommandShown, "-# Command points:")
                line.add(f"{whose}{event.points} drawn, {event.spent} spent.")
            case ev.TurnEnded() if event.seat not in (MARINES, GENESTEALERS):
                self._new(f"-# {names.seat(mission, event.seat)} is done.")
            case ev.Mustered():
                name = next(one.name for one in mission.squads if one.id == event.squad)
                self._new(f"{name} is now **{mission.sheets[event.sheet].name}**.", matters=True)
            case ev.Undone():
                how = ", by agreement" if event.agreed else ""
                self._new(
                    f"↩️ {names.seat(mission, event.seat)}: an order is taken back{how}.", True
                )
            case ev.TimedOut():
                self._new(f"⏰ {names.seat(mission, event.seat)}: out of time.", matters=True)
            case ev.Ended():
                verdict = endings.verdict(mission, event.outcome)
                self._new(f"🏁 {endings.reason(mission, event.outcome)} **{verdict}.**", True)
            case ev.Rolled(cause=Cause.MORPH):
                fate = "keeps its weapon" if event.dice[0] >= event.needs else "**must morph**"
                self._new(f"🧬 {self._name(event.target)} {fate}.").roll(shown(event.dice))
            case _:
                return False
        return True

    def _hive(self, event: Event) -> bool:
        match event:
            case ev.Progressed():
                self._progressed(event)
                self.last.is_grave = True
            case ev.PlatformMarked():
                self._new(
                    f"❓ Something stirs by {names.objective(self.view, event.objective)}.", True
                )
            case ev.RoomEntered():
                wakes = " **The Magus and the Patriarch wake.**" if event.wakes else ""
                name = names.objective(self.view, event.objective)
                self._new(f"🚪 Marines reach the room of {name}.{wakes}", matters=True)
            case ev.ForceRolled(force=None):
                self._calm(event)
            case ev.ForceRolled(force=Force() as force):
                name = self.view.figures.mission.forces[list(Force).index(force)].name
                line = self._new(f"🌀 **{name}** stirs in {event.zone}.", True, Force)
                line.roll(shown(event.dice))
            case ev.Marked():
                self._new(f"🌀 {sentence(event.force)} settles on {event.square}.", matters=True)
            case _:
                return False
        return True

    def _calm(self, event: ev.ForceRolled) -> None:
        """One line has all of a turn's, whatever stirred between them."""
        latest = next((line for line in reversed(self.lines) if line.topic is not Force), None)
        if latest is None or latest.topic is not ev.ForceRolled:
            latest = self._new("-# 🌀 No force stirs:", topic=ev.ForceRolled)
        latest.add(event.zone)
        latest.roll(shown(event.dice))

    def _progressed(self, event: ev.Progressed) -> None:
        objective = next(one for one in self.view.mission.objectives if one.id == event.objective)
        name, is_met = sentence(objective.name), event.total >= event.needs
        if objective.aim is Aim.BURN:
            self.last.add(f"🎖️ **{name} burns.**", matters=True)
        elif objective.aim is Aim.CONSOLE:
            self._new(f"🎖️ **{name}: done.**", matters=True)
        elif objective.aim is Aim.EXIT:
            self.last.add(f"That is {event.total} of {count(event.needs, 'Marine')}.", True)
        elif is_met:
            self.last.add(f"🎖️ **{name} is destroyed.**", matters=True)
        else:
            self.last.add(f"Damage: {event.total} of {event.needs}.", matters=True)


def _needs(score: int) -> str:
    return f" ({score}+)" if score > 1 else ""


def _scores(scores: tuple[int, int]) -> str:
    return f"{scores[0]} to {scores[1]}"
