"""Someone who has come to their server's club."""

from dataclasses import dataclass
from typing import Self

import discord

from calthbot.chat.club.survey import Survey
from calthbot.chat.replies import Visit
from calthbot.club.screens.wording import Naming
from calthbot.core.refusals import LeftOut, Refused
from calthbot.store import clubs
from calthbot.store.clubs import Club


class NoClub(Refused):
    def __init__(self) -> None:
        super().__init__("This server has no club. Someone with Manage Server can open one.")


def member_of(visit: Visit) -> discord.Member:
    if not visit.desk.hosted:
        raise LeftOut
    if visit.member is None or not visit.desk.club.places.guild(visit.guild):
        raise Refused("A club belongs to a server that I am in. Try there.")
    return visit.member


@dataclass(frozen=True, slots=True)
class Guest:
    visit: Visit
    member: discord.Member
    club: Club

    @classmethod
    async def of(cls, visit: Visit) -> Self:
        member = member_of(visit)
        if (club := await clubs.find(visit.database, visit.guild)) is None:
            raise NoClub
        visit.desk.club.board.agenda.add(visit.guild)  # In case it has been deleted.
        return cls(visit, member, club)

    @property
    def survey(self) -> Survey:
        return Survey.for_member(
            self.visit.hall, self.club, self.visit.desk.club.places, self.member
        )

    @property
    def naming(self) -> Naming:
        return self.visit.desk.club.places.naming(self.member.guild)
