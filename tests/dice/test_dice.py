import hashlib
import hmac
from collections import Counter
from dataclasses import replace

from calthbot.dice.faces import DIE, Face
from calthbot.dice.stream import Entropy, Stream, commitment, value_at, verify

SECRET = bytes(range(32))


def test_the_die_has_two_hits_a_critical_two_shields_and_a_blank():
    assert Counter(DIE) == {Face.HIT: 2, Face.CRITICAL: 1, Face.SHIELD: 2, Face.BLANK: 1}


def test_a_result_is_the_documented_hmac():
    digest = hmac.new(SECRET, (7).to_bytes(8, "big"), hashlib.sha256).digest()
    assert value_at(SECRET, 7, 6) == int.from_bytes(digest, "big") % 6


def test_faces_come_up_evenly():
    stream = Stream(SECRET)
    counts = Counter(stream.randrange(6) for _ in range(60_000))
    assert sum((count - 10_000) ** 2 / 10_000 for count in counts.values()) < 20.5  # p = 0.001


def test_a_stream_carries_on_from_its_counter():
    whole, resumed = Stream(SECRET), Stream(SECRET, 5)
    assert [whole.randrange(17) for _ in range(10)][5:] == [resumed.randrange(17) for _ in range(5)]


def test_verifying_finds_a_changed_result_a_gap_and_a_different_secret():
    stream = Stream(SECRET)
    for _ in range(10):
        stream.randrange(6)
    log, posted = stream.results, commitment(SECRET)
    assert verify(SECRET, posted, log)
    assert not verify(SECRET, posted, [replace(log[0], value=(log[0].value + 1) % 6), *log[1:]])
    assert not verify(SECRET, posted, log[:4] + log[5:])
    assert not verify(SECRET, commitment(b"another"), log)
    assert SECRET.hex() not in repr(stream) and repr(SECRET) not in repr(stream)


def test_the_systems_dice_are_fair_across_many_reads():
    luck = Entropy()
    counts = Counter(luck.randrange(6) for _ in range(60_000))
    assert sorted(counts) == list(range(6))
    assert all(9_300 < n < 10_700 for n in counts.values()), "seven standard deviations"
