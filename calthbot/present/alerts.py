"""A post as a notification shows it: only its first lines, and none of its picture."""

from dataclasses import replace

from calthbot.core.people import mention
from calthbot.core.screen import Screen
from calthbot.games.calth.present.screens.posts import Occasion, Post, turn_line
from calthbot.games.calth.present.wording import clock
from calthbot.games.calth.rules.game import View
from calthbot.games.calth.rules.scenario import Content


def announced(content: Content, post: Post, screen: Screen) -> Screen:
    """The first line says who is wanted and in which game. What has happened comes next."""
    view, who, game = View(content, post.position, None), mention(post.ping), content.scenario.name
    if post.waiting and post.question:
        turn = turn_line(view, post.players, post.waiting, post.question, post.timing, post.chooser)
        if screen.caption == turn:
            awaited = mention(post.players[post.waiting])
            screen = replace(screen, caption="").headed(
                turn.replace(awaited, f"{awaited} · {game}")
            )
            if post.ping in (None, post.players[post.waiting]):
                return screen
    if post.ping is None:
        return screen
    if post.occasion is Occasion.CHALLENGE:
        rival = mention(next((p for p in post.players.values() if p != post.ping), None))
        what = game if post.campaign is None else "the campaign"
        return screen.headed(f"{who}, {rival} challenges you to {what}.")
    if outcome := post.position.outcome:
        return screen.headed(f"{who}, {game} is over. {clock.verdict(view, outcome)}.")
    first, *rest = screen.text.split("\n")
    if who in first:
        return replace(screen, text="\n".join([f"{first} ({game})", *rest]))
    return screen.headed(f"{who} · {game}")
