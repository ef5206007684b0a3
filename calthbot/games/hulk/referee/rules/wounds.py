"""From a hit to a casualty: Hard to Kill, armour saves, Feel No Pain and Look Out Sir."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe, shown
from ...rules import dice as shared
from ...rules.figures import Faction, Figures, Trait
from . import roster
from .game import Game, Model, Who


def hits_to_kill(figures: Figures, who: Who) -> int:
    return shared.hits_to_kill(figures.rules, figures.fighters[who.kind])


def hit(
    game: Game, figures: Figures, scribe: Scribe, who: Who, hits: int, save: int | None
) -> Game:
    """Ranged hits from one attack, which take `save` off the armour save. None allows no save."""
    fighter = figures.fighters[who.kind]
    if hits < (least := hits_to_kill(figures, who)):
        scribe.say(f"Hard to Kill: it takes {least} hits at once, so it lives.")
        return game
    if needs := shared.save_score(fighter, save, bool(game.hive)):
        sum_ = f" ({fighter.save}+ at −{save})" if save else ""
        if needs > 6:
            scribe.say(f"No armour save is possible{sum_}.")
        else:
            dice = scribe.dice(hits)
            hits = sum(die < needs for die in dice)
            scribe.say(f"Save on {needs}+{sum_}: {shown(dice)} {'fails' if hits else '**holds**'}.")
    return wound(game, figures, scribe, who, hits) if hits else game


def wound(game: Game, figures: Figures, scribe: Scribe, who: Who, wounds: int = 1) -> Game:
    traits = figures.fighters[who.kind].traits
    if Trait.FEEL_NO_PAIN in traits:
        dice, needs = scribe.dice(wounds), figures.rules.feel_no_pain
        ignored = min(dice) >= needs
        result = "**ignores the wound**" if ignored else "fails"
        scribe.say(f"Feel No Pain on {needs}+: {shown(dice)} {result}.")
        if ignored:
            return game
    model, game = game.model(who), slay(game, figures, scribe, who)
    if Trait.LOOK_OUT_SIR in traits:
        scribe.say("**Look Out Sir!** An adjacent Marine may take the wound: tap or `/hulk act`.")
        return replace(game, reprieve=model)
    return game


def slay(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    fighter = figures.fighters[who.kind]
    wreck = " It leaves four squares of rubble." if Trait.DREADNOUGHT in fighter.traits else ""
    scribe.say(f"💀 **{roster.name(figures, who)} is slain.**{wreck}")
    if Trait.NAMED in fighter.traits:
        game = replace(game, fallen=(*game.fallen, who.kind))
    # The Cult's models go back in the box and come on again, whatever their numbers.
    elif fighter.faction is not Faction.CULT and roster.is_individual(figures, who):
        dead = (*game.slain.get(who.kind, ()), who.number)
        game = replace(game, slain=game.slain | {who.kind: dead})
    return replace(
        game.noting(Model(who)),
        losses=_tallied(game, fighter.faction, 1),
        volley=None if game.volley and game.volley.who == who else game.volley,
    )


def caught_in_burst(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    if not game.burst:
        raise Foul("That is entered straight after an assault cannon bursts.")
    if not roster.present(game, figures, who).moves:
        raise Foul("The burst hits only models.")
    die, needs = scribe.die(), figures.rules.burst
    caught = die >= needs
    roll = f"on {needs}+: {shown([die])} {'**hit**' if caught else 'unharmed'}"
    scribe.say(f"💥 The burst catches **{roster.name(figures, who)}** {roll}.")
    return hit(game, figures, scribe, who, 1, None) if caught else game


def look_out_sir(game: Game, figures: Figures, scribe: Scribe, who: Who) -> Game:
    if (spared := game.reprieve) is None:
        raise Foul("Look Out Sir is used straight after Inquisitor Frost is wounded.")
    if roster.actor(game, figures, who).faction is not Faction.MARINES:
        raise Foul("Only an adjacent Marine can take the Inquisitor's wound.")
    names = roster.name(figures, who), roster.name(figures, spared.who)
    scribe.say(f"🛡️ Look Out Sir! **{names[0]}** swaps places with {names[1]}, who lives.")
    game = replace(
        game.noting(spared),
        reprieve=None,
        fallen=tuple(kind for kind in game.fallen if kind != spared.who.kind),
        losses=_tallied(game, Faction.MARINES, -1),
    )
    return wound(game, figures, scribe, who)


def deaths(game: Game) -> int:
    return sum(game.losses.values())


def _tallied(game: Game, faction: Faction, more: int) -> dict[str, int]:
    return game.losses | {faction.value: game.losses.get(faction, 0) + more}
