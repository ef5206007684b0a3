"""What someone asks for with `/game new`, as an invitation that the host can take."""

from dataclasses import dataclass, field

from calthbot.core.people import level_of
from calthbot.core.refusals import Refused
from calthbot.store.timings import Pace
from calthbot.table.ruleset import Invitation, require_rivals
from ..content import library
from ..content.library import Bundle
from ..content.shelf import Shelf, built_in
from ..present.wording.names import title
from ..rules import campaign
from ..rules.terms import Side
from .ruleset import RULES
from .session import NO_HANDS


@dataclass(frozen=True, slots=True)
class Challenge:
    guild_id: int
    channel_id: int
    challenger: int
    opponent: int | None
    side: Side
    scenario: int | None
    """None asks for the campaign."""
    round_limit: int | None = None
    real_dice: bool = False
    real_cards: bool = False
    pace: Pace = Pace.DAYS
    turn_seconds: int | None = None
    shelf: Shelf = field(default_factory=built_in)

    def bundle(self) -> Bundle:
        """The first game's content. Raises Refused if the options do not go together."""
        number = campaign.SCENARIOS[0] if self.scenario is None else self.scenario
        bundle = self.shelf.scenarios.get(number) or library.playable(number)
        scenario = bundle.content.scenario
        if self.round_limit and self.scenario and scenario.last_round:
            raise Refused(f"{title(scenario)} has its own last round, so leave out `round_limit`.")
        if level_of(self.opponent) and (self.real_dice or self.real_cards):
            raise Refused(NO_HANDS)
        require_rivals(self.turn_seconds, self.challenger, self.opponent)
        return bundle

    def invitation(self) -> Invitation:
        players = {self.side: self.challenger}
        players |= {self.side.enemy: self.opponent} if self.opponent else {}
        series = (self.shelf.scenarios[n] for n in campaign.SCENARIOS if self.scenario is None)
        return Invitation(
            RULES,
            self.bundle(),
            self.guild_id,
            self.channel_id,
            self.challenger,
            players,
            self.pace,
            self.turn_seconds,
            (self.real_dice, self.real_cards),
            self.round_limit,
            tuple(series),
        )
