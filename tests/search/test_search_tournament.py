"""Tournaments, and what makes a match's interval honest."""

import math
import subprocess

import numpy as np
import pytest

import boardhouse as bh

LADDER = {"third": "bot:level=3", "second": "bot:level=2", "first": "bot:level=1"}


def zeros(_, action_mask):
    return np.zeros(action_mask.shape), np.zeros(len(action_mask))


def expected(lead):
    return 1 / (1 + 10 ** (-lead / 400))


def test_ratings_predict_each_players_points_and_the_records_add_up():
    table = bh.tournament("kalah", LADDER, games=100, seed=0)
    elo = {name: rating.elo for name, rating in table.ratings.items()}
    assert sorted(elo, key=elo.get) == ["first", "second", "third"]
    assert sum(elo.values()) == pytest.approx(0, abs=1e-6)
    points = dict.fromkeys(LADDER, 0.0)
    for record in table.records:
        for name, own in zip(record.players, record.returns, strict=True):
            points[name] += (own + 1) / 2
    for name, rating in table.ratings.items():
        assert (rating.games, rating.score) == (200, pytest.approx(points[name] / 200))
        # The likelihood equations of Bradley and Terry, with a drawn game added to each match.
        predicted = sum(101 * expected(elo[name] - elo[it]) for it in LADDER if it != name)
        assert predicted == pytest.approx(points[name] + 1)


def test_intervals_cover_the_true_difference_of_equal_players():
    players = {"a": "random", "b": "random"}
    tables = [bh.tournament("kalah", players, 60, seed=seed, threads=1) for seed in range(200)]
    covered = sum(low < 0 < high for low, high in (it.ratings["a"].interval for it in tables))
    assert 180 <= covered < 200


def test_a_clean_sweep_has_a_finite_rating():
    best = bh.tournament("checkers", ["bot:level=5", "random"], 20, seed=0).ratings["bot:level=5"]
    assert best.score == 1
    assert 0 < best.interval[0] < best.elo <= best.interval[1] < math.inf


def test_a_gauntlet_plays_only_the_first_players_matches():
    table = bh.tournament("kalah", LADDER, games=2, gauntlet=True)
    assert list(table.tallies) == [("third", "second"), ("third", "first")]


@pytest.mark.parametrize(("first", "verdict"), [("bot:level=3", True), ("random", False)])
def test_a_sequential_test_stops_once_it_is_settled(first, verdict):
    table = bh.tournament("kalah", {"a": first, "b": "random"}, 5000, sprt=(0, 50), seed=0)
    assert (table.verdict, len(table.records) < 2000) == (verdict, True)


def test_a_search_plays_many_games_at_once():
    sizes = []

    def evaluate(observation, action_mask):
        sizes.append(len(observation))
        return zeros(observation, action_mask)

    bh.tournament("kalah", {"net": bh.Search(evaluate, 4), "other": "random"}, 40, seed=0)
    assert max(sizes) >= 20


def test_identical_games_do_not_narrow_the_interval():
    def first_move(game):
        return game.legal_moves()[0]

    few, many = (bh.arena("kalah", first_move, first_move, n, opening_moves=0) for n in (2, 200))
    assert many.distinct_games <= 2
    assert many.score_interval == pytest.approx(few.score_interval)


@pytest.mark.parametrize(
    ("players", "settings", "cause"),
    [
        (["random"], {}, "number of players"),
        (["random", "random"], {}, "two players have the name"),
        (["random", "td"], {}, "only backgammon"),
        (LADDER, {"sprt": (0, 10)}, "for two players"),
        (["random", "bot"], {"sprt": (10, 0)}, "a lower and a higher"),
    ],
)
def test_a_bad_tournament_is_refused(players, settings, cause):
    with pytest.raises(bh.ArgumentError, match=cause):
        bh.tournament("kalah", players, **settings)


def test_the_command_plays_the_same_tournament_and_writes_its_games(binary, tmp_path):
    players = [f"{name}={spec}" for name, spec in LADDER.items()]
    command = [binary, "tournament", "checkers", *players, "--games=4", "--seed=1"]
    printed = subprocess.check_output([*command, "--out", tmp_path / "games.pdn"], text=True)
    table = bh.tournament("checkers", LADDER, games=4, seed=1)
    assert printed == f"{table}\n"
    written = [record.moves for record in bh.read_records(tmp_path / "games.pdn")]
    assert written == [record.moves for record in table.records]
