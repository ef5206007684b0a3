"""/reminders, with its autocomplete."""

from tests.chat.club import text


async def test_a_doubtful_zone_or_hour_changes_nothing_and_a_suggestion_settles_it(club):
    assert "`Asia/Kolkata`" in text(await club.say(club.alice, "reminders", zone="IST"))
    doubt = await club.say(club.alice, "reminders", zone="Germany", quiet="10-7")
    assert "`10pm-7am` or `10am-7pm`" in text(doubt)
    assert "`UTC`" in text(await club.say(club.alice, "reminders"))
    madrid, _ = await club.suggest(club.alice, "reminders", "zone", "Spain")
    shown = text(await club.say(club.alice, "reminders", zone=madrid, quiet="11-7am"))
    assert "`Europe/Madrid`, where it is" in shown and "23:00 to 07:00" in shown
