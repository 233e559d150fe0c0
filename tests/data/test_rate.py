"""`rate`, and anchors."""

import io
import math
import subprocess

import pytest

import boardhouse as bh

BOTS = {"weak": "bot:level=1", "fair": "bot:level=2", "good": "bot:level=3"}


def test_three_wins_in_four_lead_by_191():
    games = [("a", "b", 1), ("b", "a", 0), ("b", "a", 0.5), ("a", "b", 0.5)] * 25
    table = bh.rate(games, anchor={"b": 1500})
    a, b = table.ratings["a"], table.ratings["b"]
    assert (b.elo, b.interval, b.score, b.games) == (1500, (1500, 1500), 0.25, 100)
    assert a.elo == pytest.approx(1500 + 400 * math.log10(3))
    # Half wins and half draws have a deviation of 0.25, so the score's error is 0.025.
    by_normal = [1500 + 400 * math.log10(p / (1 - p)) for p in (0.701, 0.799)]
    assert a.interval == pytest.approx(by_normal, abs=8)
    tally = table.tallies["a", "b"]
    assert (tally.wins, tally.draws, tally.score_by_seat) == (50, 50, (0.75, 0.75))


def test_an_end_that_the_games_do_not_bound_is_open():
    ratings = bh.rate([("a", "b", 1.0), ("a", "c", 0.5), ("d", "e", 1)], anchor={"a": 0}).ratings
    assert ratings["b"].elo == ratings["b"].interval[0] == -math.inf
    assert ratings["c"].elo == pytest.approx(0, abs=0.01)
    assert math.isnan(ratings["d"].elo)
    assert ratings["d"].interval == (-math.inf, math.inf)


def test_an_anchor_shifts_a_tournament_and_its_records_rate_alike():
    plain = bh.tournament("kalah", BOTS, 60, seed=0)
    anchored = bh.tournament("kalah", BOTS, 60, seed=0, anchor={"weak": 1000})
    again = bh.rate(plain.records, anchor={"weak": 1000})
    for name, rating in anchored.ratings.items():
        expected = 1000 + plain.ratings[name].elo - plain.ratings["weak"].elo
        assert rating.elo == pytest.approx(expected) == again.ratings[name].elo
    two = bh.rate(plain.records, anchor={"weak": 1000, "good": 2000}).ratings
    assert two["weak"].elo + two["good"].elo == pytest.approx(3000)


def test_records_without_a_result_are_left_out():
    def records(*games):
        text = "".join(f'[White "{a}"]\n[Black "{b}"]\n\n1. e4 {end}\n\n' for a, b, end in games)
        return bh.read_records(io.StringIO(text))

    table = bh.rate(records(("a", "b", "0-1"), ("a", "c", "*"), ("b", "a", "1/2-1/2")))
    assert {name: it.score for name, it in table.ratings.items()} == {"a": 0.25, "b": 0.75}
    with pytest.raises(bh.ArgumentError, match="does not name both"):
        bh.rate(records(("a", "?", "1-0")))


@pytest.mark.parametrize(
    ("games", "anchor", "cause"),
    [
        ([], None, "no game"),
        ([("a", "a", 1)], None, "both seats"),
        ([("a", "b", 2)], None, "1, 0.5 or 0"),
        ([("a", "b")], None, "1, 0.5 or 0"),
        ([("a", "b", 1)], {"c": 0}, "not among the players"),
        ([("a", "b", 1)], {"a": math.nan}, "finite"),
        ([("a", str(number), 1) for number in range(200)], None, "number of players"),
    ],
)
def test_bad_games_and_anchors_are_refused(games, anchor, cause):
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.rate(games, anchor=anchor)


def test_a_bad_anchor_costs_no_game():
    with pytest.raises(bh.ArgumentError, match="not among the players"):
        bh.tournament("kalah", {"a": pytest.fail, "b": pytest.fail}, anchor={"c": 0})


def test_the_command_takes_an_anchor(binary):
    command = [binary, "tournament", "kalah", "bot:level=1", "bot:level=2", "--games", "20"]
    table = subprocess.check_output([*command, "--anchor", "bot:level=1=1234"], text=True)
    assert "+1234  +1234 to +1234" in table
