"""Shooting, on overwatch or not."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe, shown
from calthbot.core.words import count
from ...rules.dice import FLAMER, bursts, highest_as, jams, sustained_bonus, ward
from ...rules.figures import Faction, Fighter, Figures, Trait, Weapon
from . import ammunition, blips, dreadnoughts, mission, obliterators, roster, wounds
from .game import BLIP, BULKHEAD, DOOR, NOBODY, REGULATOR, TOTEM, Game, Shot, Who


def shoot(game: Game, figures: Figures, scribe: Scribe, shot: Shot) -> Game:
    earlier, game, who = game.next_shot, game.moving_on(), shot.who
    fighter = roster.actor(game, figures, who)
    shot = replace(shot, weapon=shot.weapon or usual_weapon(game, figures, who))
    shot = replace(shot, misses=_misses(earlier, shot))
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
    bonus = sustained_bonus(figures.rules, shot.misses, bool(game.warband))
    sustained = f"sustained fire +{bonus}" if bonus > 1 else "sustained fire" * bonus
    notes = [price, sustained, "" if left is None else f"{left} ammo left"]
    scribe.say(
        f"🎯 **{roster.name(figures, who)}** fires the {weapon.name} "
        f"({', '.join(filter(None, notes))})."
    )
    before, dice, broke = wounds.deaths(game), list[int](), False
    for target in shot.targets:
        if game.winner is not None or target.kind == NOBODY:
            continue
        if (needs := shot.needs or roster.score_to_kill(figures, weapon, target)) is None:
            scribe.say(f"The {target.kind} is unharmed.")
            continue
        game, dice = fire_at(game, figures, scribe, weapon, target, needs - bonus)
        broke = target.kind in (DOOR, BULKHEAD, BLIP) and max(dice) >= needs - bonus
    felled = broke or wounds.deaths(game) > before
    if weapon.flame and game.winner is None:
        scribe.say(
            "-# The section burns until the turn ends, except behind closed doors. Nobody enters "
            "or sees through it, and a survivor who moves rolls again with `/hulk act`."
        )
    if shot.overwatch and jams(weapon, dice):
        scribe.say(f"⚠️ A double: **jammed**. Clearing it costs {figures.rules.jam_ap} AP.")
        game = game.noting(replace(game.model(who), jammed=True))
    if bursts(weapon, dice, game.model(who).reloaded):
        scribe.say(
            "💥 A triple after reloading: the gun bursts, and hits each other model in its section "
            f"on {figures.rules.burst}+. Tap or `/hulk act` for each."
        )
        return replace(wounds.slay(game, figures, scribe, who), burst=game.winner is None)
    roster.admit_stand_ins(scribe, weapon)
    if in_volley and not (game.volley and game.volley.left >= weapon.ap):
        return game
    return replace(game, next_shot=_follow_up(game, figures, shot, felled))


def again(game: Game, figures: Figures, scribe: Scribe) -> Game:
    if game.next_shot is None:
        raise Foul("There is no shot to repeat.")
    return shoot(game, figures, scribe, game.next_shot)


def move_in_flames(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    game, flamer = game.moving_on(), roster.weapon(game, figures, FLAMER)
    if not roster.present(game, figures, who).moves and who.kind != BLIP:
        raise Foul("Only a model or a blip moves in the flames.")
    scribe.say(f"🔥 **{roster.name(figures, who)}** moves within the flames.")
    needs = roster.score_to_kill(figures, flamer, who) or flamer.needs
    return fire_at(game, figures, scribe, flamer, who, needs)[0]


def fire_at(
    game: Game, figures: Figures, scribe: Scribe, weapon: Weapon, target: Who, needs: int
) -> tuple[Game, list[int]]:
    """One roll against one target, and the dice as they ended."""
    traits = figures.fighters[target.kind].traits
    needs += ward(figures.rules, figures.fighters[target.kind])
    dice = scribe.dice(weapon.dice * weapon.barrels)
    score = f"on {needs}+" if needs > 1 else "on any roll"
    roll = f"{roster.name(figures, target)}, {score}: {shown(dice)}"
    if Trait.TOUGH in traits and max(dice) >= needs:
        dice = list(highest_as(dice, scribe.die()))
        roll += f" Tough re-rolls the highest: {shown(dice)}"
    hits = sum(die >= needs for die in dice)
    scribe.say(f"{roll} **{count(hits, 'hit')}**." if hits else f"{roll} a miss.")
    if not hits:
        return game, dice
    if target.kind in (DOOR, BULKHEAD):
        scribe.say(f"🚪 **The {target.kind} is destroyed.**")
        return game, dice
    if target.kind == BLIP:
        return blips.destroy(game, scribe, target.number), dice
    if target.kind in (REGULATOR, TOTEM):
        return mission.damage(game, figures, scribe, target, hits, None), dice
    return wounds.hit(game, figures, scribe, target, hits, weapon.save), dice


def usual_weapon(game: Game, figures: Figures, who: Who) -> str:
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
        most = count(weapon.targets, "target")
        raise Foul(f"The {weapon.name} takes {most} a shot, and not {len(shot.targets)}.")
    for target in shot.targets:
        roster.opponent(game, figures, shot.who, target)
        if target.kind in (BLIP, NOBODY) and not weapon.area:
            raise Foul(f"The {weapon.name} needs a target in sight. Only an area weapon does not.")
        same = [one for one in shot.targets if one == target and roster.is_individual(figures, one)]
        if same[1:] and target.number:
            raise Foul(_named_twice(game, figures, target))
    harmless = all(roster.score_to_kill(figures, weapon, one) is None for one in shot.targets)
    if harmless and not shot.needs:
        kind = shot.targets[0].kind
        cut = " A chain fist or chain axe cuts one in close assault." * (kind == BULKHEAD)
        raise Foul(f"The {weapon.name} does not harm a {kind}.{cut}")
    reach, how = weapon.range, ""
    if shot.overwatch and (reach is None or reach > figures.rules.overwatch_range):
        reach, how = figures.rules.overwatch_range, " on overwatch"
    if reach and shot.distance and shot.distance > reach:
        raise Foul(f"The {weapon.name} reaches {reach} squares{how}, and not {shot.distance}.")


def _named_twice(game: Game, figures: Figures, who: Who) -> str:
    name, fighter = roster.name(figures, who), figures.fighters[who.kind]
    if Trait.NAMED in fighter.traits or who.numbered or not fighter.moves:
        return f"There is only one {name}."
    other = roster.name(figures, roster.next_living(game, who))
    return f"Name each {name}, so that I know who falls: `{name}, {other}`."


def _pay(game: Game, figures: Figures, shot: Shot, fighter: Fighter) -> tuple[Game, str]:
    if shot.overwatch:
        return game, "overwatch"
    if Trait.DREADNOUGHT in fighter.traits:
        return dreadnoughts.pay_for_shot(game, figures, shot.who, shot.weapon)
    return game, f"{fighter.powers.get(shot.weapon, figures.weapons[shot.weapon].ap)} AP"


def _follow_up(game: Game, figures: Figures, shot: Shot, felled: bool) -> Shot | None:
    """The same shot again: sustained if its target stands, or else at the next of a swarm."""
    target, weapon = shot.targets[0], figures.weapons[shot.weapon]
    if shot.targets[1:] or target.kind == NOBODY or roster.absence(game, figures, target):
        return None
    if felled and figures.fighters[target.kind].faction is not Faction.CULT:
        return None
    sustained = weapon.sustained and not felled
    return replace(
        shot,
        sustained=sustained,
        misses=min(shot.misses + 1, figures.rules.most_sustained) * sustained,
    )


def _misses(earlier: Shot | None, shot: Shot) -> int:
    """A sustained shot follows at least one miss, although others may have fired in between."""
    same = earlier and (earlier.who, earlier.weapon, earlier.targets) == (
        shot.who,
        shot.weapon,
        shot.targets,
    )
    return max(1, earlier.misses if earlier and same else 0) * shot.sustained
