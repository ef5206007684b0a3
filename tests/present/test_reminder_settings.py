"""Reading time zones, quiet hours and holidays."""

import re
from datetime import UTC, date, datetime

import pytest

from calthbot.core.refusals import Refused
from calthbot.present import reminders, times
from calthbot.store import codec
from calthbot.store.people import Person
from calthbot.table import hours


def zone(text):
    return reminders.with_zone(Person(), text).zone


def quiet(text):
    return "-".join(map(times.clock, reminders.with_quiet(Person(), text).quiet))


def candidates(read, text):
    with pytest.raises(Refused, match="could mean") as refusal:
        read(text)
    return re.findall("`(.*?)`", str(refusal.value))[1:]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Europe/Berlin", "Germany|europe/berlin|Central European Time|Europe/Berlin · Germany"),
        ("Europe/Paris", "France"),
        ("Europe/Stockholm", "Sweden"),
        ("Europe/Dublin", "Ireland"),
        ("Europe/London", "United Kingdom|Scotland|UK time|British Summer Time"),
        ("Europe/Moscow", "MSK|Moscow Standard Time"),
        ("Europe/Istanbul", "Turkey|Türkiye|Istanbul"),
        ("Asia/Tehran", "Iran"),
        ("Asia/Kolkata", "India|India Standard Time"),
        ("Asia/Tokyo", "Japan|JST"),
        ("America/New_York", "Eastern Time|eastern standard time|EST|newyork"),
        ("America/New_York", "NYC|New York City|Washington, D.C.|Georgia USA|Ohio"),
        ("America/Los_Angeles", "California|Washington State|Portland, Oregon"),
        ("America/Chicago", "Austin, Texas|Birmingham Alabama"),
        ("Europe/London", "Birmingham, UK"),
        ("Europe/Berlin", "Central Europe"),
        ("Australia/Sydney", "Sydney Australia|New South Wales"),
        ("America/Toronto", "Ottawa"),
        ("America/Port_of_Spain", "Port of Spain|Trinidad and Tobago"),
        ("America/Sao_Paulo", "São Paulo"),
        ("UTC+5:30", "UTC+5:30|+0530|gmt + 5.5|UTC+5.30"),
        ("UTC-3:30", "UTC−3:30"),
        ("UTC+5:45", "UTC+5:45"),
    ],
)
def test_a_zone_is_named_by_its_country_city_clock_or_offset(name, typed):
    for text in typed.split("|"):
        assert zone(text) == name, text
        assert list(reminders.zone_suggestions(text).values()) == [name]


@pytest.mark.parametrize(
    ("typed", "among"),
    [
        ("IST", {"Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"}),
        ("AST", {"America/Halifax"}),
        ("Spain", {"Europe/Madrid", "Atlantic/Canary"}),
        ("Canada", {"America/Toronto", "America/Halifax"}),
        ("USA", {"America/New_York", "America/Phoenix", "America/Los_Angeles"}),
        ("Australia", {"Australia/Sydney", "Australia/Brisbane", "Australia/Perth"}),
        ("Victoria", {"Australia/Victoria", "America/Vancouver"}),
        ("Washington", {"America/New_York", "America/Los_Angeles"}),
        ("Birmingham", {"Europe/London", "America/Chicago"}),
        ("Texas", {"America/Chicago", "America/Denver"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
    ],
)
def test_a_name_for_several_clocks_is_refused_with_the_candidates(typed, among):
    named = candidates(zone, typed)
    assert among <= set(named) <= set(reminders.zone_suggestions(typed).values())
    assert [zone(name) for name in named] == named


@pytest.mark.parametrize(
    "typed",
    [
        *("Cambridge", "Londn", "Port", "South", "UTC+15", "UTC+5:20", "GMT+", "EST+1", "💥"),
        *("Paris, Texas", "New England", "Central America"),
    ],
)
def test_a_zone_is_never_taken_from_a_likeness(typed):
    with pytest.raises(Refused, match="Type your country"):
        zone(typed)


def test_zones_are_suggested_by_the_beginnings_of_words_and_each_can_be_sent_back():
    assert reminders.zone_suggestions("germ") == {"Europe/Berlin · Germany": "Europe/Berlin"}
    assert next(iter(reminders.zone_suggestions("spa").values())) == "Europe/Madrid"
    everything = reminders.zone_suggestions("")
    assert len(everything) > 400
    assert all(zone(label) == zone(value) == value for label, value in everything.items())


def test_a_half_hour_offset_is_stored_shown_and_kept_to():
    person = reminders.with_quiet(reminders.with_zone(Person(), "UTC+5:30"), "midnight-8am")
    assert codec.from_data(Person, codec.to_data(person)) == person
    now = datetime(2027, 1, 1, 20, 0, tzinfo=UTC).timestamp()
    assert hours.today(person, now) == date(2027, 1, 2)
    assert hours.awake_from(person, now) == datetime(2027, 1, 2, 2, 30, tzinfo=UTC).timestamp()
    assert "`UTC+5:30`, where it is 01:30" in reminders.text(person, date(2027, 1, 2), now)


@pytest.mark.parametrize(
    ("span", "typed"),
    [
        ("23:00-07:00", "11-7am|11pm-7|23-7|2300-0700|23h-7h|from 11 p.m. till 7 a.m."),
        ("21:00-23:00", "9-11pm|between 9 and 11 PM"),
        ("00:00-08:00", "midnight-8am|12-8am|0-8|12 midnight to 8"),
        ("21:00-00:00", "9-midnight"),
        ("09:00-17:00", "9-5pm|9-17"),
        ("22:00-12:00", "10pm to noon"),
        ("07:00-22:00", "7-22"),
        ("01:00-08:00", "1-8"),
        ("11:00-07:00", "11am-7am"),
    ],
)
def test_quiet_hours_are_read_as_people_say_them(span, typed):
    assert {quiet(text) for text in typed.split("|")} == {span}


@pytest.mark.parametrize(
    ("typed", "spans"),
    [
        ("10-7", {"22:00-07:00", "10:00-19:00"}),
        ("12-8", {"00:00-08:00", "12:00-20:00"}),
        ("9am-5", {"09:00-17:00", "09:00-05:00"}),
        ("10:30-06:30", {"22:30-06:30", "10:30-06:30"}),
    ],
)
def test_hours_that_could_be_am_or_pm_are_refused_with_both_readings(typed, spans):
    assert set(map(quiet, candidates(quiet, typed))) == spans


@pytest.mark.parametrize("typed", ["7-7", "7am-7am", "22:00", "25-7", "13pm-7", "22:60-7", "1-2-3"])
def test_what_is_no_span_of_hours_is_refused(typed):
    with pytest.raises(Refused, match="Write `"):
        quiet(typed)


@pytest.mark.parametrize(
    ("days", "typed"),
    [(7, "a week|One week|for a week|7"), (14, "a fortnight|two weeks|2weeks"), (10, "ten days")],
)
def test_a_holidays_length_can_be_in_words(days, typed):
    for text in typed.split("|"):
        away = reminders.with_holiday(Person(), text, date(2027, 1, 1)).away
        assert away == (date(2027, 1, 1), date(2027, 1, days)), text


def test_a_holidays_first_day_is_not_taken_for_its_last():
    today, day = date(2027, 1, 1), date(2027, 1, 9)
    for text in ("2027-01-09", "until 2027-01-09", "from today to 2027-01-09"):
        assert reminders.with_holiday(Person(), text, today).away == (today, day)
    for text in ("from 2027-01-09", "2027-01-09 onwards", "2027-01-09 to Friday"):
        with pytest.raises(Refused, match="two such dates"):
            reminders.with_holiday(Person(), text, today)
