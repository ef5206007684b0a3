"""Shooting, on overwatch or not."""

from dataclasses import replace

from calthbot.companions.hulk import ammunition, dreadnoughts, mission, obliterators, roster, wounds
from calthbot.companions.hulk.figures import Faction, Fighter, Figures, Trait, Weapon
from calthbot.companions.hulk.game import BULKHEAD, DOOR, REGULATOR, TOTEM, Game, Shot, Who
from calthbot.companions.scribe import Foul, Scribe, shown


def shoot(game: Game, figures: Figures, scribe: Scribe, shot: Shot) -> Game:
    game, who = game.moving_on(), shot.who
    fighter = roster.actor(game, figures, who)
    shot = replace(shot, weapon=shot.weapon or _usual_weapon(game, figures, who))
    weapon = roster.weapon(game, figures, shot.weapon)
    _check_weapon(game, figures, shot, fighter, weapon)
    _check_targets(game, figures, shot, weapon)
    if Trait.OBLITERATOR in fighter.traits:
        game = obliterators.take_up(game, figures, scribe, who, shot.weapon)
        if game.model(who).must_morph:
            return game
    in_volley = bool(game.volley and game.volley.who == who)
    game, price = _pay(game, figures, shot, fighter)
    game = ammunition.use(game, figures, who, shot.weapon)
    left = ammunition.left(figures, game.model(who), shot.weapon)
    notes = [price, "sustained fire" * shot.sustained, "" if left is None else f"{left} ammo left"]
    scribe.say(
        f"🎯 **{roster.name(figures, who)}** fires the {weapon.name} "
        f"({', '.join(filter(None, notes))})."
    )
    needs = (shot.needs or weapon.needs) - figures.rules.sustained * shot.sustained
    before, dice = wounds.deaths(game), list[int]()
    for target in shot.targets:
        if game.winner is None:
            game, dice = fire_at(game, figures, scribe, weapon, target, needs)
    broke = shot.targets[0].kind == DOOR and max(dice) >= needs
    felled = broke or wounds.deaths(game) > before
    if shot.overwatch and weapon.jams and _double(dice, weapon):
        scribe.say(f"⚠️ A double: **jammed**. Clearing it costs {figures.rules.jam_ap} AP.")
        game = game.noting(replace(game.model(who), jammed=True))
    if weapon.reload_ap and game.model(who).reloaded and dice[2:] and len(set(dice)) == 1:
        scribe.say("💥 A triple after reloading: the gun bursts. Your book says who else is hit.")
        return wounds.slay(game, figures, scribe, who)
    roster.admit_stand_ins(scribe, weapon)
    if in_volley and not (game.volley and game.volley.left >= weapon.ap):
        return game
    return replace(game, next_shot=_follow_up(game, figures, shot, felled))


def again(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if game.next_shot is None:
        raise Foul("There is no shot to repeat.")
    return shoot(game, figures, scribe, game.next_shot)


def fire_at(
    game: Game, figures: Figures, scribe: Scribe, weapon: Weapon, target: Who, needs: int
) -> tuple[Game, list[int]]:
    """One roll against one target, and the dice as they ended."""
    traits = figures.fighters[target.kind].traits
    if Trait.DESPOILER in traits:
        needs += figures.rules.abaddon_ward
    dice = scribe.dice(weapon.dice * weapon.barrels)
    roll = f"{roster.name(figures, target)}, on {needs}+: {shown(dice)}"
    if Trait.TOUGH in traits and max(dice) >= needs:
        dice[dice.index(max(dice))] = scribe.die()
        roll += f" Tough re-rolls the highest: {shown(dice)}"
    hits = sum(die >= needs for die in dice)
    scribe.say(f"{roll} **{roster.several(hits, 'hit')}**." if hits else f"{roll} a miss.")
    if not hits:
        return game, dice
    if target.kind == DOOR:
        scribe.say("🚪 **The door is destroyed.**")
        return game, dice
    if target.kind in (REGULATOR, TOTEM):
        return mission.damage(game, figures, scribe, target, hits, None), dice
    return wounds.hit(game, figures, scribe, target, hits, weapon.save), dice


def _usual_weapon(game: Game, figures: Figures, who: Who) -> str:
    fighter = figures.fighters[who.kind]
    if not fighter.weapons:
        raise Foul(f"{fighter.name} has no ranged weapon.")
    if Trait.COMBI in fighter.traits:
        barrels = " or ".join(figures.weapons[id].name for id in fighter.weapons)
        raise Foul(f"A combi-weapon fires one barrel at a time. Choose `weapon`: {barrels}.")
    if game.volley and game.volley.who == who:
        return dreadnoughts.next_weapon(game.volley, figures)
    return game.model(who).morphed or fighter.weapons[0]


def _check_weapon(
    game: Game, figures: Figures, shot: Shot, fighter: Fighter, weapon: Weapon
) -> None:
    if shot.weapon not in fighter.weapons:
        raise Foul(f"{fighter.name} has no {weapon.name}.")
    if why := ammunition.trouble(figures, game.model(shot.who), shot.weapon):
        raise Foul(why)
    if shot.overwatch and Trait.DREADNOUGHT in fighter.traits and not weapon.hull:
        raise Foul("Only a Dreadnought's heavy bolters can fire on overwatch.")
    if shot.overwatch and not weapon.overwatch:
        raise Foul(f"The {weapon.name} cannot fire on overwatch.")
    if shot.sustained and not weapon.sustained:
        raise Foul(f"The {weapon.name} gets no sustained fire bonus.")


def _check_targets(game: Game, figures: Figures, shot: Shot, weapon: Weapon) -> None:
    if not shot.targets:
        raise Foul("Name a target.")
    if not weapon.area and len(shot.targets) > weapon.targets:
        most = roster.several(weapon.targets, "target")
        raise Foul(f"The {weapon.name} takes {most} a shot, and not {len(shot.targets)}.")
    for target in shot.targets:
        fighter = roster.opponent(game, figures, shot.who, target)
        if target.kind == BULKHEAD:
            raise Foul("Shots do not harm a bulkhead. A chain axe cuts one in close assault.")
        single = Trait.NAMED in fighter.traits or target.kind == REGULATOR or target.number > 1
        if single and shot.targets.count(target) > 1:
            raise Foul(f"There is only one {roster.name(figures, target)}.")
    reach, how = weapon.range, ""
    if shot.overwatch and (reach is None or reach > figures.rules.overwatch_range):
        reach, how = figures.rules.overwatch_range, " on overwatch"
    if reach and shot.distance and shot.distance > reach:
        raise Foul(f"The {weapon.name} reaches {reach} squares{how}, and not {shot.distance}.")


def _pay(game: Game, figures: Figures, shot: Shot, fighter: Fighter) -> tuple[Game, str]:
    if shot.overwatch:
        return game, "overwatch"
    if Trait.DREADNOUGHT in fighter.traits:
        return dreadnoughts.pay_for_shot(game, figures, shot.who, shot.weapon)
    return game, f"{fighter.powers.get(shot.weapon, figures.weapons[shot.weapon].ap)} AP"


def _double(dice: list[int], weapon: Weapon) -> bool:
    barrels = (dice[start : start + weapon.dice] for start in range(0, len(dice), weapon.dice))
    return any(len(set(barrel)) < len(barrel) for barrel in barrels)


def _follow_up(game: Game, figures: Figures, shot: Shot, felled: bool) -> Shot | None:
    """The same shot again: sustained if its target stands, or else at the next of a swarm."""
    target, weapon = shot.targets[0], figures.weapons[shot.weapon]
    if shot.targets[1:] or roster.absence(game, figures, target):
        return None
    if felled and figures.fighters[target.kind].faction is not Faction.CULT:
        return None
    return replace(shot, sustained=weapon.sustained and not felled)
