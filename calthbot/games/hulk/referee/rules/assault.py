"""Close assault. A re-roll is taken for its owner whenever it is more likely to help than harm."""

import math
from dataclasses import dataclass, replace

from calthbot.core.scribe import Foul, Scribe, shown
from . import dreadnoughts, mission, obliterators, roster, shooting, wounds
from .figures import Blows, Faction, Fighter, Figures, Trait
from .game import BLIP, BULKHEAD, DOOR, NOBODY, REGULATOR, Facing, Fight, Game, Room

DIGITAL_WEAPON, FREE_SHOT = "digital-weapon", "talon-on-a-draw"


@dataclass(frozen=True, slots=True)
class Hand:
    """One fighter's dice."""

    name: str
    dice: tuple[int, ...]
    bonus: int
    mighty: bool
    rerolls: tuple[str, ...]
    """The rules that can still make the other fighter re-roll their highest die."""

    @property
    def score(self) -> int:
        low = min(self.dice) if self.mighty and self.dice[1:] else 0
        return max(self.dice) + low + self.bonus

    def highest_as(self, face: int) -> "Hand":
        at = self.dice.index(max(self.dice))
        return replace(self, dice=(*self.dice[:at], face, *self.dice[at + 1 :]))

    def __str__(self) -> str:
        added = (" Mighty Blow" if self.mighty else "") + (f" {self.bonus:+}" if self.bonus else "")
        return f"{self.name} {shown(self.dice)}{added} = **{self.score}**"


def blows(fighter: Fighter, facing: Facing) -> Blows:
    if facing is Facing.FRONT or Trait.ALL_ROUND in fighter.traits:
        return fighter.front
    return (fighter.side if facing is Facing.SIDE else fighter.rear) or Blows(fighter.front.dice)


def assault(game: Game, figures: Figures, scribe: Scribe, fight: Fight) -> Game:
    game = game.moving_on()
    attacker = roster.actor(game, figures, fight.attacker)
    defender = roster.opponent(game, figures, fight.attacker, fight.defender)
    _check(game, figures, fight, attacker, defender)
    game, price = dreadnoughts.pay(game, figures, fight.attacker, figures.rules.assault_ap)
    game = obliterators.stir(game, figures, scribe, fight.attacker)
    room = fight.defender.number
    if fight.defender.kind == REGULATOR and game.in_hive().rooms[room - 1] is not Room.ENTERED:
        game = mission.enter_regulator_room(game, figures, scribe, room)
    names = roster.name(figures, fight.attacker), roster.name(figures, fight.defender)
    angle = "" if fight.facing is Facing.FRONT else f" from the {fight.facing}"
    scribe.say(f"⚔️ **{names[0]}** assaults **{names[1]}**{angle} ({price}).")
    before = wounds.deaths(game)
    if fight.defender.kind in (DOOR, BULKHEAD):
        broken = _break_down(figures, scribe, attacker)
        return game if broken else replace(game, next_fight=fight)
    game = _free_shots(game, figures, scribe, fight, Trait.DIGITAL_WEAPON, DIGITAL_WEAPON)
    if _both_stand(game, figures, fight, before):
        if defender.faction is Faction.FEATURE:
            game = _strike_objective(game, figures, scribe, fight, attacker)
        else:
            game = _exchange_blows(game, figures, scribe, fight, attacker, defender)
            roster.admit_stand_ins(scribe, attacker, defender)
    if not _both_stand(game, figures, fight, before):
        return game
    return replace(game, next_fight=replace(fight, facing=Facing.FRONT))


def again(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if game.next_fight is None:
        raise Foul("There is no close assault to repeat.")
    return assault(game, figures, scribe, game.next_fight)


def _check(
    game: Game, figures: Figures, fight: Fight, attacker: Fighter, defender: Fighter
) -> None:
    if fight.guard and defender.faction not in (Faction.MARINES, Faction.CHAOS):
        raise Foul(f"Guard is for a Marine who is attacked, and not for {defender.name}.")
    if fight.defender.kind in (BLIP, NOBODY):
        raise Foul("A close assault is made on a model, a door or an objective.")
    if fight.defender.kind == BULKHEAD and Trait.CUTTER not in attacker.traits:
        raise Foul(f"{attacker.name} has nothing that cuts a bulkhead.")
    if not fight.inspired:
        return
    if any(Trait.INSPIRATION in figures.fighters[kind].traits for kind in game.fallen):
        raise Foul("The Chaplain has been slain, and inspires nobody.")
    if not _inspirable(attacker) and not _inspirable(defender):
        raise Foul("Inspiration is for a Marine other than the Chaplain, and none is fighting.")


def _exchange_blows(
    game: Game, figures: Figures, scribe: Scribe, fight: Fight, attacker: Fighter, defender: Fighter
) -> Game:
    faced = fight.facing is Facing.FRONT
    ours = _roll(figures, scribe, fight, attacker, defender, attacking=True)
    theirs = _roll(figures, scribe, fight, defender, attacker, attacking=False)
    scribe.say(f"{ours} · {theirs}")
    guard = fight.guard
    while True:
        if _would_force(theirs, ours):
            theirs, ours = _force(scribe, theirs, ours)
        elif _would_force(ours, theirs):
            ours, theirs = _force(scribe, ours, theirs)
        elif guard and _would_guard(theirs, ours):
            # Guard comes after his Parry, so one that he has not used is lost.
            dice = tuple(scribe.dice(len(theirs.dice)))
            guard, theirs = False, replace(theirs, dice=dice, rerolls=())
            scribe.say(f"Guard: {theirs}")
        else:
            break
    if ours.score > theirs.score:
        return wounds.wound(game, figures, scribe, fight.defender)
    if ours.score < theirs.score and faced:
        return wounds.wound(game, figures, scribe, fight.attacker)
    result = "A draw" if ours.score == theirs.score else "The attack is beaten off"
    scribe.say(f"{result}.{'' if faced else f' {theirs.name} may turn to face it.'}")
    if ours.score != theirs.score:
        return game
    return _free_shots(game, figures, scribe, fight, Trait.DESPOILER, FREE_SHOT)


def _roll(
    figures: Figures, scribe: Scribe, fight: Fight, own: Fighter, enemy: Fighter, attacking: bool
) -> Hand:
    name = roster.name(figures, fight.attacker if attacking else fight.defender)
    faces = attacking or fight.facing is Facing.FRONT
    stance = blows(own, Facing.FRONT if faces else fight.facing)
    number, bonus = stance.dice, stance.bonus
    shielded = Trait.STORM_SHIELD in enemy.traits and (
        not attacking or fight.facing is Facing.FRONT
    )
    if shielded and number > 1:
        number = max(1, number - figures.rules.storm_shield)
        scribe.say(f"-# Storm Shield: {name} rolls {stance.dice - number} die fewer.")
    if fight.inspired and _inspirable(own) and faces:
        bonus += figures.rules.inspiration
        scribe.say(f"-# Inspiration: {name} adds {figures.rules.inspiration}.")
    tough = Trait.TOUGH in own.traits and not attacking
    rerolls = ("Parry",) * stance.parries + ("Tough",) * tough
    mighty = Trait.MIGHTY_BLOW in own.traits and faces
    return Hand(name, tuple(scribe.dice(number)), bonus, mighty, rerolls)


def _would_force(own: Hand, enemy: Hand) -> bool:
    if not own.rerolls or own.score != enemy.score:
        return bool(own.rerolls) and own.score < enemy.score
    scores = [enemy.highest_as(face).score for face in range(1, 7)]
    better, worse = sum(s < own.score for s in scores), sum(s > own.score for s in scores)
    # Two parries can break a pair of sixes, although the first gains nothing by itself.
    return better > worse or (not worse and len(own.rerolls) > 1)


def _force(scribe: Scribe, own: Hand, enemy: Hand) -> tuple[Hand, Hand]:
    enemy = enemy.highest_as(scribe.die())
    scribe.say(f"{own.rerolls[0]}: {enemy}")
    return replace(own, rerolls=own.rerolls[1:]), enemy


def _would_guard(own: Hand, enemy: Hand) -> bool:
    if own.score != enemy.score:
        return own.score < enemy.score
    high, number = max(own.dice), len(own.dice)
    better, worse = 1 - math.pow(high / 6, number), math.pow((high - 1) / 6, number)
    return better > worse


def _free_shots(
    game: Game, figures: Figures, scribe: Scribe, fight: Fight, trait: Trait, id: str
) -> Game:
    """For a fighter with `trait` whose enemy is in the front square."""
    pairs = [(fight.attacker, fight.defender)]
    if fight.facing is Facing.FRONT:
        pairs.append((fight.defender, fight.attacker))
    for who, target in pairs:
        if trait in figures.fighters[who.kind].traits:
            weapon = roster.weapon(game, figures, id)
            scribe.say(f"{roster.name(figures, who)} takes a free shot: {weapon.name}.")
            needs = roster.score_to_kill(figures, weapon, target) or weapon.needs
            game, _ = shooting.fire_at(game, figures, scribe, weapon, target, needs)
            roster.admit_stand_ins(scribe, weapon)
    return game


def _strike_objective(
    game: Game, figures: Figures, scribe: Scribe, fight: Fight, attacker: Fighter
) -> Game:
    dice, needs = scribe.dice(attacker.front.dice), figures.mission.struck
    points = sum(die >= needs for die in dice)
    scribe.say(f"On {needs}+: {shown(dice)} {f'**{points}**' if points else 'no'} damage.")
    if not points:
        return game
    return mission.damage(game, figures, scribe, fight.defender, points, fight.attacker)


def _break_down(figures: Figures, scribe: Scribe, attacker: Fighter) -> bool:
    if Trait.CUTTER in attacker.traits:
        scribe.say("🚪 **It is cut down**, with no roll.")
        return True
    dice, needs = scribe.dice(attacker.front.dice), figures.rules.door
    broken = max(dice) >= needs
    result = "🚪 **the door is destroyed**" if broken else "the door holds"
    scribe.say(f"On a natural {needs}: {shown(dice)} {result}.")
    return broken


def _inspirable(fighter: Fighter) -> bool:
    return fighter.faction is Faction.MARINES and Trait.INSPIRATION not in fighter.traits


def _both_stand(game: Game, figures: Figures, fight: Fight, deaths: int) -> bool:
    gone = roster.absence(game, figures, fight.defender)
    return game.winner is None and wounds.deaths(game) == deaths and not gone
