"""One combat iteration: cards, effects and their counters, shields, and damage."""

from dataclasses import replace

from calthbot.core.scribe import Foul, Scribe
from .cover import passive_cover, to_resist
from .ending import finish, settle
from .figures import Figures
from .state import Battle, Game, Play
from .terms import Ending, Side, Stage, cards


def play(game: Game, scribe: Scribe, figures: Figures, number: int, damage: int) -> Game:
    battle = game.battle_at(Stage.PLAYING)
    if not number:
        if damage:
            raise Foul("Damage needs at least one card. To pass, give 0 for both.")
        return pass_iteration(game, scribe)
    if not battle.hands[battle.active]:
        choice = "pass or retreat" if may_retreat(figures, battle) else "pass"
        raise Foul(f"{battle.active} holds no cards, and must {choice}.")
    _require_within_limit(battle, number)
    battle = _spend(battle, battle.active, number)
    battle = replace(battle, stage=Stage.RESISTING, play=Play(damage), struck=None)
    line = f"Iteration {battle.iteration}: **{battle.active}** plays {cards(number)}"
    if damage and (bonus := passive_cover(figures, battle)):
        left = to_resist(figures, battle)
        scribe.say(f"{line} for {damage} damage. Cover of {bonus} leaves **{left}**.")
    else:
        scribe.say(f"{line} for **{damage}** damage.")
    return replace(game, battle=battle)


def pass_iteration(game: Game, scribe: Scribe) -> Game:
    battle = game.battle_at(Stage.PLAYING)
    scribe.say(f"Iteration {battle.iteration}: **{battle.active}** passes.")
    return _advance(game, scribe, replace(battle, struck=None))


def may_retreat(figures: Figures, battle: Battle) -> bool:
    return battle.iteration >= figures.retreat.from_iteration


def effect(
    game: Game,
    scribe: Scribe,
    free: bool = False,
    cost: int | None = None,
    number: int = 0,
    shields: int = 0,
) -> Game:
    """The passive player counters with `number` cards, which no iteration limits."""
    battle = game.battle_at(Stage.RESISTING)
    if not free and battle.play.special:
        raise Foul("Only one special effect is allowed in an iteration. Any others must be free.")
    if not free and battle.play.free:
        raise Foul("The special effect comes before the free effects, and one has been used.")
    _require_cards_for(number, shields)
    battle = _spend(battle, battle.passive, number)
    name = f"**{battle.active}** uses a {'free' if free else 'special'} effect"
    if not number:
        scribe.say(f"{name}. It is not countered: carry it out.")
    elif cost is None:
        raise Foul("Give the effect's shield `cost`. One without a cost cannot be countered.")
    elif shields < cost:
        raise Foul(f"Countering it takes {cost} in shields, and those cards have {shields}.")
    else:
        scribe.say(
            f"{name}. {battle.passive} **counters** it with {cards(number)} "
            f"(shields {shields}, cost {cost})."
        )
    used = replace(battle.play, free=True) if free else replace(battle.play, special=True)
    return replace(game, battle=replace(battle, play=used))


def resist(game: Game, scribe: Scribe, figures: Figures, number: int, shields: int) -> Game:
    battle = game.battle_at(Stage.RESISTING)
    _require_cards_for(number, shields)
    _require_within_limit(battle, number)
    passive, facing = battle.passive, to_resist(figures, battle)
    battle = _spend(battle, passive, number)
    damage = max(0, facing - shields)
    how = f"resists {facing - damage} of {facing} with {cards(number)}"
    result = f"{battle.active} assigns **{damage} damage**." if damage else "**No damage.**"
    scribe.say(f"{passive} {how if number else 'plays no shields'}. {result}")
    taken, struck = battle.taken.plus(passive, damage), passive if damage else None
    return _advance(game, scribe, replace(battle, taken=taken, struck=struck))


def adjust(
    game: Game,
    scribe: Scribe,
    imperial: int | None = None,
    traitor: int | None = None,
    iterations: int | None = None,
) -> Game:
    """For abilities and effects that draw or discard cards, or change the battle's length."""
    battle = game.battle_at(Stage.CHOOSING, Stage.PLAYING, Stage.RESISTING)
    if imperial is None and traitor is None and iterations is None:
        raise Foul("Give the cards that a side now holds, or the battle's new length.")
    if iterations is not None and iterations < battle.iteration:
        raise Foul(f"The battle is already in iteration {battle.iteration}.")
    hands = battle.hands.corrected(imperial, traitor)
    battle = replace(battle, hands=hands, iterations=iterations or battle.iterations)
    scribe.say(
        f"Imperial holds {cards(hands.imperial)} and Traitor {hands.traitor}. "
        f"The battle lasts until iteration {battle.iterations}."
    )
    return settle(game, scribe, battle)


def _advance(game: Game, scribe: Scribe, battle: Battle) -> Game:
    if battle.iteration >= battle.iterations:
        return finish(game, scribe, battle, Ending.ITERATIONS)
    if not any(battle.hands[side] for side in Side):
        return finish(game, scribe, battle, Ending.CARDS)
    following = replace(
        battle, stage=Stage.PLAYING, iteration=battle.iteration + 1, active=battle.passive
    )
    return replace(game, battle=following)


def _spend(battle: Battle, side: Side, number: int) -> Battle:
    if number > battle.hands[side]:
        raise Foul(
            f"{side} holds {cards(battle.hands[side])}, so cannot play {number}. "
            "If that count is wrong, `/heresy adjust` corrects it."
        )
    return replace(battle, hands=battle.hands.plus(side, -number))


def _require_within_limit(battle: Battle, number: int) -> None:
    if number > battle.iteration:
        raise Foul(f"Iteration {battle.iteration} allows {cards(battle.iteration)} at most.")


def _require_cards_for(number: int, shields: int) -> None:
    if shields and not number:
        raise Foul("Shields come from cards, so give how many `cards` were played.")
