"""Having the computer play out a game in which the other side can no longer act."""

from calthbot.chat.replies import Reply, Visit, note
from calthbot.core.screen import Button, Screen, Tone
from calthbot.table.opponent import require_unopposed


async def offer(visit: Visit, game: int) -> Reply:
    table = await visit.hall.look(visit.channel, game)
    require_unopposed(table, visit.user)
    text = (
        "Nobody can oppose you any more. Shall the computer play your side to the end? "
        "**The result counts**, and it may not play as well as you would."
    )
    buttons = [Button("Finish the game", "finish now", Tone.GO), Button("I will play on", "turn")]
    return Reply.at(table, Screen(text, choices=buttons))


async def finish(visit: Visit, game: int) -> Reply:
    table = await visit.desk.opponent.finish_for(visit.channel, game, visit.user)
    done = (
        "played on for you, and the game is not over yet" if table.is_live else "finished the game"
    )
    return note(f"✅ The computer has {done}.")
