"""A battle up to its first iteration: joining, the cards, and who is active first."""

from dataclasses import dataclass, replace

from calthbot.core.scribe import Foul, Scribe
from .cover import cover, cover_text
from .ending import settle
from .figures import Figures
from .state import Battle, Game, Ground, Pair
from .terms import Heroes, Side, Stage, cards


@dataclass(frozen=True, slots=True)
class Force:
    rating: int
    """The combat ratings of its engaged units, added up."""
    heroes: Heroes = Heroes.NONE


def join_battle(
    game: Game,
    scribe: Scribe,
    figures: Figures,
    iterations: int,
    ground: Ground,
    attacker: Side | None = None,
) -> Game:
    game.require_peace()
    if attacker is None and game.unfought is game.current.enemy:
        raise Foul(
            f"Who attacks? Add `attacker:{game.unfought}` if this is for the order that "
            f"{game.unfought} has just paid for, or `attacker:{game.current}` for a new one."
        )
    battle = Battle(attacker or game.current, iterations, ground)
    scribe.say(f"⚔️ **{battle.attacker} attacks**, until iteration {iterations}.")
    if cover(figures, ground):
        scribe.say(f"{battle.defender} cover: {cover_text(figures, ground)}.")
    scribe.say(f"Mark the target area and each origin area as activated for {battle.attacker}.")
    if battle.attacker is Side.TRAITOR:
        scribe.say("Traitor may fly in Thunderhawks that are not activated or routed.")
    _checklist(scribe, figures)
    # What an order's cost has set off waits until its battle is over.
    aftermath = game.aftermath if battle.attacker is game.unfought else None
    unfought = game.unfought if game.unfought is battle.attacker is game.current else None
    return replace(game, battle=battle, aftermath=aftermath, unfought=unfought)


def join_coexistence(game: Game, scribe: Scribe, figures: Figures) -> Game:
    game.require_peace()
    rule = figures.coexistence
    scribe.say(
        f"⚔️ **Coexistence battle.** {rule.attacker} attacks, until iteration {rule.iterations}."
    )
    _checklist(scribe, figures)
    battle = Battle(rule.attacker, rule.iterations, coexistence=True)
    return replace(game, battle=battle, unfought=None)


def combat_cards(figures: Figures, rating: int) -> int:
    return -(-rating // figures.cards.rating_per_card)


def hero_cards(figures: Figures, heroes: Heroes) -> int:
    rule = figures.cards
    return {Heroes.UNWOUNDED: rule.unwounded_hero, Heroes.WOUNDED: rule.wounded_hero}.get(heroes, 0)


def draw(game: Game, scribe: Scribe, figures: Figures, imperial: Force, traitor: Force) -> Game:
    battle = game.battle_at()
    if battle.stage is not Stage.JOINING:
        raise Foul("The cards are already drawn. `/heresy adjust` changes a hand.")
    forces = {Side.IMPERIAL: imperial, Side.TRAITOR: traitor}
    for side, force in forces.items():
        if not force.rating and force.heroes is Heroes.NONE:
            raise Foul(f"{side} has no units and no Hero. If they are gone, use `/heresy wiped`.")
    combat = {side: combat_cards(figures, force.rating) for side, force in forces.items()}
    heroic = {side: hero_cards(figures, force.heroes) for side, force in forces.items()}
    scribe.say(f"Cards for ratings of {imperial.rating} Imperial and {traitor.rating} Traitor:")
    scribe.say(f"1. {_draws(combat, 'combat')}")
    scribe.say(f"2. Abilities, if they apply: {', then '.join(figures.abilities.drawing)}.")
    if any(heroic.values()):
        scribe.say(f"3. {_draws(heroic, 'hero combat')}")
    hands = Pair(*(combat[side] + heroic[side] for side in Side))
    return replace(game, battle=replace(battle, stage=Stage.CHOOSING, hands=hands))


def choose_first(game: Game, scribe: Scribe, first: Side) -> Game:
    battle = game.battle_at(Stage.CHOOSING)
    scribe.say(f"{battle.defender}, defending, chooses **{first}** to be active first.")
    return settle(game, scribe, replace(battle, stage=Stage.PLAYING, active=first))


def _checklist(scribe: Scribe, figures: Figures) -> None:
    scribe.say("Hero abilities, in this order, where they apply:")
    for number, hero in enumerate(figures.abilities.joining, 1):
        scribe.say(f"{number}. {hero[0].upper()}{hero[1:]}")


def _draws(numbers: dict[Side, int], kind: str) -> str:
    return " ".join(f"{side} draws **{cards(n, kind)}**." for side, n in numbers.items() if n) or (
        f"Nobody draws {kind} cards."
    )
