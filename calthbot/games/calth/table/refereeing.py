"""A referee's panel: setting up an attack, and running it with the game's own procedures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from calthbot.core.refusals import Refused
from calthbot.dice.stream import Luck
from ..players.standing import Orders, is_asked, standing_answer
from ..players.worth import worth
from ..present.reading.descriptions import describe, house_content, read_unit
from ..present.reading.routes import read_answer
from ..present.screens import referee
from ..present.screens.odds import declared
from ..present.screens.referee import Notebook, Standing
from ..rules import bout as bouts
from ..rules.bout import ATTACKER, DEFENDER, Bout
from ..rules.declare import guns
from ..rules.events import Damaged, InitiativeTaken
from ..rules.game import Game
from ..rules.play import Play
from ..rules.position import Model
from ..rules.procedure import Procedure, Question
from ..rules.rounds import roll_off
from ..rules.scenario import Content
from ..rules.terms import Side
from ..store.snapshots import load, save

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
    settled: bool = False
    """The casualties of `last` have been taken out of `bout`."""
    whole: Bout | None = None
    """`bout` with them, while they can be put back."""
    wiped_out: tuple[Side, ...] = ()
    """Of `bout`. Their models stay in it only because an attack needs two units."""


class Referee:
    """Works on one panel and its owner's notebook. Store both afterwards."""

    def __init__(self, content: Content, match: Match, notebook: Notebook, luck: Luck) -> None:
        self.match, self.notebook, self._luck = match, notebook, luck
        self._content = content
        self._play: Play | None = None
        if match.last:
            step = bouts.procedure(match.last, match.cornered)
            self._play, _ = load(bouts.arena(self._content), match.snapshot, step)

    def sitting(self) -> Standing:
        bout, play = self.match.bout, self._play
        staged = bouts.staged(self._content, self.wounded())
        match = self.match
        sitting = Standing(
            bout, staged, self.notebook, whole=match.whole, wiped_out=match.wiped_out
        )
        if play is None:
            return sitting
        after, events = play.game.view_for(None), tuple(play.game.events)
        return replace(sitting, last=match.last, after=after, events=events, decision=play.decision)

    def wounded(self) -> Bout:
        """The next attack, with the damage that Sor Gharax has taken."""
        return bouts.with_damage(self._content, self.match.bout, self.notebook.damage)

    def begin(self) -> None:
        """Remember the two units, and roll unless Sor Gharax must be reset first."""
        self._set(self.match.bout)
        self._note()
        if not referee.is_wrecked(self.sitting()):
            self.roll()

    def roll(self) -> None:
        if self.match.wiped_out:
            raise Refused("One side has nobody left. Pick another unit first.")
        view, _ = declared(self._content, self.wounded())
        self._run(self.match.bout, view, cornered=0)

    def stand(self, bout: Bout, cornered: int) -> None:
        self._run(bout, bouts.staged(self._content, bout), cornered)

    def follow(self, words: Sequence[str]) -> None:
        """Raises ValueError or LookupError for a route that the panel does not offer."""
        last, bout = self.match.last, self.match.bout
        if words != ["roll"] and last and _units(last) == _units(bout):
            # An older panel was stored with its casualties still in it.
            self._settle()
        bout, play = self.match.bout, self._play
        told = len(play.game.events) if play else 0
        match words:
            case ["do", *answer] if play and play.decision:
                given = read_answer(play.game.view_for(None), answer)
                if play.fault(play.decision.side, given):
                    raise ValueError(given)
                play.answer(play.decision.side, given)
                self._carry_on(ask=True, told=told)
            case ["auto"]:
                self._carry_on(ask=False, told=told)
            case ["roll"]:
                self.roll()
            case ["stand", number] if self.match.last and int(number) > 0:
                self._last_stand(self.match.last, int(number))
            case ["reset"]:
                self.notebook = replace(self.notebook, damage=(), is_for_the_table=True)
            case ["survivors"] if self.match.last:
                self._settle()
            case ["restore"] if whole := self.match.whole:
                self._field(*_units(whole))
            case ["swap"]:
                self._set(Bout(bout.defenders, bout.attackers, bout.melee, bout.range))
                gone = tuple(side.enemy for side in self.match.wiped_out)
                self.match = replace(self.match, whole=None, wiped_out=gone)
            case ["flames"] if last := self.match.last:
                view = self.sitting().staged
                burning = tuple(
                    m
                    for m in last.attackers
                    if any(g.critical and g.critical.spreads for g in guns(view, m, [m.id]))
                )
                if not burning:
                    raise ValueError(words)
                self._set(Bout(burning, bout.defenders))
                self._field(burning, None)
            case ["attacker" | "defender" as role, key]:
                text = {referee.unit_key(text): text for text in self.notebook.recent}[key]
                models = read_unit(self._content, text, stored=True)
                self._field(*((models, None) if role == "attacker" else (None, models)))
            case _:
                self._set(self._changed(bout, words))

    def _changed(self, bout: Bout, words: Sequence[str]) -> Bout:
        match words:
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
        raise ValueError(words)

    def _field(
        self, attackers: tuple[Model, ...] | None, defenders: tuple[Model, ...] | None
    ) -> None:
        """Put these in the next attack. None leaves that side as it is."""
        bout, new = self.match.bout, {ATTACKER: attackers, DEFENDER: defenders}
        gone = tuple(side for side in Side if new[side] == ())
        gone += tuple(side for side in self.match.wiped_out if new[side] is None)
        self._set(
            replace(
                bout, attackers=attackers or bout.attackers, defenders=defenders or bout.defenders
            )
        )
        self.match = replace(self.match, whole=None, wiped_out=gone)

    def _last_stand(self, fight: Bout, cornered: int) -> None:
        """By the cheapest of those who lived through the fight."""
        sitting = self.sitting()
        attackers, defenders = (_unplaced(referee.survivors(sitting, side)) for side in Side)
        self._field(attackers, defenders)
        cheapest = sorted(defenders, key=lambda model: worth(sitting.staged, model))
        self.stand(replace(fight, defenders=tuple(cheapest[:cornered])), cornered)

    def _settle(self) -> None:
        """Once an attack is over, take its casualties out of the next one."""
        match, play, bout = self.match, self._play, self.match.bout
        if match.settled or play is None or play.decision:
            return
        self.match = replace(match, settled=True)
        # Sor Gharax is gone for as long as the table's damage says so.
        fallen = [m for m in play.game.position.fallen if not play.game.profile(m).locations]
        left = {ATTACKER: list(bout.attackers), DEFENDER: list(bout.defenders)}
        for model, plain in zip(fallen, _unplaced(fallen), strict=True):
            if plain in left[model.side]:
                left[model.side].remove(plain)
        if fallen:
            self._field(*(None if s in match.wiped_out else tuple(left[s]) for s in Side))
            self.match = replace(self.match, whole=bout)

    def _set(self, bout: Bout) -> None:
        self.match = replace(self.match, bout=bout)
        used = [describe(self._content, models) for models in (bout.attackers, bout.defenders)]
        recent = dict.fromkeys([*used, *self.notebook.recent, *_STARTERS])
        self.notebook = replace(self.notebook, recent=tuple(recent)[:_MOST_RECENT])

    def _run(self, bout: Bout, staged: Game, cornered: int) -> None:
        self._play = Play(staged.content, staged.position, bouts.procedure(bout, cornered))
        self.match = replace(self.match, last=bout, cornered=cornered, settled=False, whole=None)
        self._carry_on(ask=True)

    def _carry_on(self, ask: bool, told: int = 0) -> None:
        """One phone answers for both players, so each side's real choices are asked.

        The damage in the first `told` events has been noted already.
        """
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
        self.match = replace(self.match, snapshot=save(play))
        new = [event.location for event in play.game.events[told:] if isinstance(event, Damaged)]
        self._note(new)
        self._settle()

    def _note(self, new: Sequence[str] = ()) -> None:
        """Any damage that an attack shows or adds is the table's."""
        damage, bout = tuple(dict.fromkeys([*self.notebook.damage, *new])), self.wounded()
        if new or any(model.damage for model in (*bout.attackers, *bout.defenders)):
            self.notebook = replace(self.notebook, damage=damage, is_for_the_table=True)


def _units(bout: Bout) -> tuple[tuple[Model, ...], tuple[Model, ...]]:
    return bout.attackers, bout.defenders


def _unplaced(models: Sequence[Model]) -> tuple[Model, ...]:
    """As `read_unit` gives them."""
    return tuple(replace(model, id="", side=ATTACKER, damage=()) for model in models)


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
