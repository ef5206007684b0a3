"""A referee's panel: setting up an attack, and running it with the game's own procedures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calthbot.dice.stream import Luck
from calthbot.players.standing import Orders, is_asked, standing_answer
from calthbot.players.worth import worth
from calthbot.present import referee
from calthbot.present.descriptions import describe, house_content, read_unit
from calthbot.present.odds import declared
from calthbot.present.referee import Notebook, Sitting
from calthbot.present.refusals import Refused
from calthbot.present.routes import read_answer
from calthbot.rules import bout as bouts
from calthbot.rules.bout import ATTACKER, DEFENDER, Bout
from calthbot.rules.declare import guns
from calthbot.rules.events import InitiativeTaken
from calthbot.rules.game import Game
from calthbot.rules.play import Play
from calthbot.rules.position import Model
from calthbot.rules.procedure import Procedure, Question
from calthbot.rules.rounds import roll_off
from calthbot.rules.scenario import Content
from calthbot.rules.terms import Side
from calthbot.store import codec

MOST_EXTRA_DICE = 20
_MOST_RECENT = 20
_STARTERS = ("3 Veterans", "Terminator", "Captain Aethon", "Kurtha Sedd", "Sor Gharax")


@dataclass(frozen=True, slots=True)
class Match:
    """`bout` is the next attack. `last` is the one that `snapshot` records."""

    bout: Bout
    last: Bout | None = None
    cornered: int = 0
    snapshot: str = ""


class Referee:
    """Works on one panel and its owner's notebook. Store both afterwards."""

    def __init__(self, content: Content, match: Match, notebook: Notebook, luck: Luck) -> None:
        self.match, self.notebook, self._luck = match, notebook, luck
        self._content = content
        self._play: Play | None = None
        if match.last:
            step = bouts.procedure(match.last, match.cornered)
            self._play, _ = codec.load(bouts.arena(self._content), match.snapshot, step)

    def sitting(self) -> Sitting:
        bout, play = self.match.bout, self._play
        staged = bouts.staged(self._content, self.wounded())
        if play is None:
            return Sitting(bout, staged, self.notebook)
        after, events = play.game.view_for(None), tuple(play.game.events)
        return Sitting(bout, staged, self.notebook, self.match.last, after, events, play.decision)

    def wounded(self) -> Bout:
        """The next attack, with the damage that Sor Gharax has taken."""

        def marked(models: tuple[Model, ...]) -> tuple[Model, ...]:
            profiles, damage = self._content.profiles, self.notebook.damage
            return tuple(
                replace(m, damage=damage if profiles[m.profile].locations else ()) for m in models
            )

        bout = self.match.bout
        return replace(bout, attackers=marked(bout.attackers), defenders=marked(bout.defenders))

    def begin(self) -> None:
        """Remember the two units, and roll unless Sor Gharax must be reset first."""
        self._set(self.match.bout)
        if not referee.is_wrecked(self.sitting()):
            self.roll()

    def roll(self) -> None:
        if referee.is_wrecked(self.sitting()):
            raise Refused("Sor Gharax is destroyed. Reset him first.")
        view, _ = declared(self._content, self.wounded())
        self._run(self.match.bout, view, cornered=0)

    def stand(self, bout: Bout, cornered: int) -> None:
        self._run(bout, bouts.staged(self._content, bout), cornered)

    def follow(self, words: Sequence[str]) -> None:
        """Raises ValueError or LookupError for a route that the panel does not offer."""
        bout, play = self.match.bout, self._play
        match words:
            case ["do", *answer] if play and play.decision:
                given = read_answer(play.game.view_for(None), answer)
                if play.fault(play.decision.side, given):
                    raise ValueError(given)
                play.answer(play.decision.side, given)
                self._carry_on(ask=True)
            case ["auto"]:
                self._carry_on(ask=False)
            case ["roll"]:
                self.roll()
            case ["stand", number] if self.match.last and int(number) > 0:
                left = referee.survivors(self.sitting(), DEFENDER)
                cheapest = sorted(left, key=lambda model: worth(self.sitting().staged, model))
                self.stand(
                    replace(self.match.last, defenders=tuple(cheapest[: int(number)])), int(number)
                )
            case ["reset"]:
                self.notebook = replace(self.notebook, damage=())
            case ["attacker" | "defender" as role, key]:
                text = {referee.unit_key(text): text for text in self.notebook.recent}[key]
                models = read_unit(self._content, text, stored=True)
                self._set(
                    replace(bout, attackers=models)
                    if role == "attacker"
                    else replace(bout, defenders=models)
                )
            case _:
                self._set(self._changed(bout, words))

    def _changed(self, bout: Bout, words: Sequence[str]) -> Bout:
        match words:
            case ["swap"]:
                return Bout(bout.defenders, bout.attackers, bout.melee, bout.range)
            case ["melee"]:
                return replace(bout, melee=True)
            case ["range", hexes] if 1 <= int(hexes) <= bouts.FARTHEST:
                return replace(bout, melee=False, range=int(hexes))
            case ["cover", kind] if kind in referee.COVERS:
                return replace(
                    bout, cover=replace(bout.cover, **{kind: not getattr(bout.cover, kind)})
                )
            case ["dice", more]:
                return replace(
                    bout, dice=max(-MOST_EXTRA_DICE, min(bout.dice + int(more), MOST_EXTRA_DICE))
                )
            case ["combi"]:
                return replace(bout, secondary=not bout.secondary)
            case ["survivors"] if self.match.last:
                attackers, defenders = (
                    self._fresh(referee.survivors(self.sitting(), s)) for s in (ATTACKER, DEFENDER)
                )
                return replace(bout, attackers=attackers, defenders=defenders)
            case ["flames"] if self.match.last:
                view, everyone = self.sitting().staged, self.match.last.attackers
                burning = [
                    m
                    for m in everyone
                    if any(g.critical and g.critical.spreads for g in guns(view, m, [m.id]))
                ]
                return Bout(self._fresh(burning), bout.defenders)
        raise ValueError(words)

    def _fresh(self, models: Sequence[Model]) -> tuple[Model, ...]:
        return read_unit(self._content, describe(self._content, models))

    def _set(self, bout: Bout) -> None:
        self.match = replace(self.match, bout=bout)
        used = [describe(self._content, models) for models in (bout.attackers, bout.defenders)]
        recent = dict.fromkeys([*used, *self.notebook.recent, *_STARTERS])
        self.notebook = replace(self.notebook, recent=tuple(recent)[:_MOST_RECENT])

    def _run(self, bout: Bout, staged: Game, cornered: int) -> None:
        self._play = Play(staged.content, staged.position, bouts.procedure(bout, cornered))
        self.match = replace(self.match, last=bout, cornered=cornered)
        self._carry_on(ask=True)

    def _carry_on(self, ask: bool) -> None:
        """One phone answers for both players, so each side's real choices are asked."""
        play = self._play
        if play is None:
            raise ValueError("nothing has been rolled")
        while decision := play.roll_on(self._luck):
            chosen = decision.question is Question.TARGET_MODEL
            if ask and (chosen or is_asked(play.game, decision, decision.side)):
                break
            play.answer(
                decision.side, standing_answer(play.game.view_for(None), decision, Orders())
            )
        self.match = replace(self.match, snapshot=codec.save(play))
        position = play.game.position
        for model in (
            *position.fallen,
            *(m for unit in position.units.values() for m in unit.models),
        ):
            if new := [id for id in model.damage if id not in self.notebook.damage]:
                self.notebook = replace(self.notebook, damage=(*self.notebook.damage, *new))


def initiative(dice: dict[Side, int], luck: Luck) -> InitiativeTaken:
    def step(game: Game) -> Procedure[None]:
        game.emit((yield from roll_off(dice)))

    content = house_content()
    veteran = read_unit(content, "veteran")
    staged = bouts.staged(content, Bout(veteran, veteran))
    play = Play(staged.content, staged.position, step)
    play.roll_on(luck)
    (taken,) = play.game.events
    assert isinstance(taken, InitiativeTaken)
    return taken
