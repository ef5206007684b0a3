"""Close assault. A re-roll is taken for its owner whenever it is more likely to help than harm."""

from dataclasses import dataclass, replace

from calthbot.core.scribe import Foul, Scribe, shown
from ...rules import dice as shared
from ...rules.dice import DIGITAL_WEAPON, FREE_SHOT, Verdict
from ...rules.figures import Faction, Fighter, Figures, Trait
from . import dreadnoughts, mission, obliterators, roster, shooting, wounds
from .game import BLIP, BULKHEAD, DOOR, NOBODY, REGULATOR, Facing, Fight, Game, Room


@dataclass(frozen=True, slots=True)
class Hand(shared.Hand):
    def __str__(self) -> str:
        added = (" Mighty Blow" if self.mighty else "") + (f" {self.bonus:+}" if self.bonus else "")
        return f"{self.name} {shown(self.dice)}{added} = **{self.score}**"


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
    if not shared.is_inspirable(attacker) and not shared.is_inspirable(defender):
        raise Foul("Inspiration is for a Marine other than the Chaplain, and none is fighting.")


def _exchange_blows(
    game: Game, figures: Figures, scribe: Scribe, fight: Fight, attacker: Fighter, defender: Fighter
) -> Game:
    faced = fight.facing is Facing.FRONT
    ours = _roll(figures, scribe, fight, attacker, defender, attacking=True)
    theirs = _roll(figures, scribe, fight, defender, attacker, attacking=False)
    scribe.say(f"{ours} · {theirs}")
    guard = fight.guard
    while reroll := shared.best_reroll(ours, theirs, guard):
        dice = scribe.dice(reroll.number)
        ours, theirs, guard = shared.rerolled(ours, theirs, guard, reroll, dice)
        parried = reroll.by_defender and reroll.rule != shared.GUARD
        scribe.say(f"{reroll.rule}: {ours if parried else theirs}")
    verdict = shared.verdict(ours, theirs, fight.facing)
    if verdict in (Verdict.WON, Verdict.LOST):
        loser = fight.defender if verdict is Verdict.WON else fight.attacker
        return wounds.wound(game, figures, scribe, loser)
    result = "A draw" if verdict is Verdict.DRAWN else "The attack is beaten off"
    scribe.say(f"{result}.{'' if faced else f' {theirs.name} may turn to face it.'}")
    if verdict is not Verdict.DRAWN:
        return game
    return _free_shots(game, figures, scribe, fight, Trait.DESPOILER, FREE_SHOT)


def _roll(
    figures: Figures, scribe: Scribe, fight: Fight, own: Fighter, enemy: Fighter, attacking: bool
) -> Hand:
    name = roster.name(figures, fight.attacker if attacking else fight.defender)
    stance = shared.stance(figures.rules, own, enemy, fight.facing, attacking, fight.inspired)
    if stance.shielded:
        scribe.say(f"-# Storm Shield: {name} rolls {stance.shielded} die fewer.")
    if stance.inspiration:
        scribe.say(f"-# Inspiration: {name} adds {stance.inspiration}.")
    dice = tuple(scribe.dice(stance.number))
    return Hand(name, dice, stance.bonus, stance.mighty, stance.rerolls)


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


def _both_stand(game: Game, figures: Figures, fight: Fight, deaths: int) -> bool:
    gone = roster.absence(game, figures, fight.defender)
    return game.winner is None and wounds.deaths(game) == deaths and not gone
