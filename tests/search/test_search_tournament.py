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
        # The likelihood equations of Bradley and Terry.
        predicted = sum(100 * expected(elo[name] - elo[it]) for it in LADDER if it != name)
        assert predicted == pytest.approx(points[name])


def test_intervals_cover_the_true_difference_of_equal_players():
    players = {"a": "random", "b": "random"}
    tables = [bh.tournament("kalah", players, 60, seed=seed, threads=1) for seed in range(200)]
    covered = sum(low < 0 < high for low, high in (it.ratings["a"].interval for it in tables))
    assert 180 <= covered < 200


def test_a_sweep_sets_no_upper_bound_and_agrees_with_the_arena():
    table = bh.tournament("checkers", ["bot:level=5", "random"], 20, seed=0)
    best, [tally] = table.ratings["bot:level=5"], table.tallies.values()
    assert (best.score, best.elo, best.interval[1]) == (1, math.inf, math.inf)
    assert expected(2 * best.interval[0]) ** 20 == pytest.approx(0.05, abs=1e-3)
    assert tally.elo_interval == pytest.approx((2 * best.interval[0], math.inf), abs=0.1)
    assert "no bound" in str(table)


def test_a_swept_player_leaves_the_other_ratings_as_they_were():
    players = {
        "four": "alphabeta:depth=4",
        "three": "alphabeta:depth=3",
        "two": "alphabeta:depth=2",
    }
    without = bh.tournament("checkers", players, 20, seed=0).ratings
    ratings = bh.tournament("checkers", {**players, "swept": "random"}, 20, seed=0).ratings
    assert (ratings["swept"].elo, ratings["swept"].interval[0]) == (-math.inf, -math.inf)
    assert ratings["swept"].interval[1] < ratings["two"].elo
    for name, alone in without.items():
        assert ratings[name].elo == pytest.approx(alone.elo, abs=0.1)
        assert ratings[name].interval == pytest.approx(alone.interval, abs=0.1)


def test_a_lopsided_field_has_the_ratings_that_zermelos_iteration_finds():
    players = ["random", "bot:level=2", *(f"alphabeta:depth={depth}" for depth in (1, 2, 4))]
    ratings = bh.tournament("oware", players, 200, seed=0).ratings.values()
    points, odds = np.array([it.score * it.games for it in ratings]), np.ones(5)
    for _ in range(5000):
        odds = points / (200 * (1 - np.eye(5)) / np.add.outer(odds, odds)).sum(1)
    elo = 400 * np.log10(odds)
    assert [it.elo for it in ratings] == pytest.approx(elo - elo.mean(), abs=0.1)
    assert all(it.interval[0] + 10 < it.elo < it.interval[1] - 10 for it in ratings)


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


def test_a_killed_tournament_leaves_no_draft(binary, tmp_path):
    # The program ends its parent, once that has checked the file.
    killer = "uci:command=sh -c 'kill -9 $PPID'"
    command = [binary, "tournament", "chess", f"a={killer}", "random", "--out", tmp_path / "a.pgn"]
    assert subprocess.run(command).returncode == -9
    assert list(tmp_path.iterdir()) == []
