"""Matches, from Python and from the command line."""

import subprocess

import numpy as np
import pytest

import boardhouse as bh


def first_move(game):
    return game.legal_moves()[0]


class Watcher:
    """A player that keeps each game that it is shown."""

    def __init__(self):
        self.games = []

    def choose(self, game):
        self.games.append(game)
        return first_move(game)


@pytest.mark.parametrize("variant", ["kalah", "chess960"])
def test_a_pair_of_games_shares_its_opening_and_swaps_the_seats(variant):
    a, b = Watcher(), Watcher()
    tally = bh.arena(variant, a, b, games=12, seed=0)
    of_a, of_b = ([g.position for g in side.games if len(g.moves) == 4] for side in (a, b))
    assert of_a == of_b
    assert len(set(of_a)) == 6
    assert (tally.score, tally.elo, tally.games) == (0.5, 0, 12)


def test_a_pair_of_games_shares_its_dice_so_equal_players_tie():
    tally = bh.arena("backgammon", "td", "td", games=60, seed=0)
    assert (tally.wins, tally.losses, tally.mean_return) == (30, 30, 0)
    assert 0 < tally.score_by_seat[0] < 1


def test_a_player_cannot_read_the_dice_to_come_from_its_game():
    def peeks(game):
        game.play(move := first_move(game))
        assert game.needs_roll or game.is_over
        return move

    assert bh.arena("backgammon", peeks, "random", games=2, cube=False).games == 2


def test_a_seed_fixes_a_match_on_any_number_of_threads():
    def play(seed, threads):
        return bh.arena("kalah", "mcts:simulations=8", "random", 60, seed=seed, threads=threads)

    assert play(0, 1) == play(0, 3) != play(1, 1)


def test_the_result_is_from_the_first_players_view_and_counts_points():
    gammon_for_seat_0 = "XGID=-A-----------------o------:1:1:1:21:0:0:0:0:10"
    tally = bh.arena("backgammon", "random", "random", games=3, position=gammon_for_seat_0)
    assert (tally.wins, tally.losses, tally.score_by_seat) == (2, 1, (1, 0))
    assert tally.mean_return == pytest.approx(4 / 3)
    assert str(tally).startswith("+2 =0 -1, score 66.7% (")
    assert tally.elo_interval[0] < tally.elo == pytest.approx(400 * np.log10(2))


@pytest.mark.parametrize("variant", ["checkers", "backgammon"])
def test_a_function_may_answer_with_single_actions(variant):
    def first_action(game):
        return game.action_mask().argmax()

    def the_same_as_a_move(game):
        game.step(first_action(game))
        while game.is_mid_move:
            game.step(first_action(game))
        return game.moves[-1]

    by_actions = bh.arena(variant, first_action, "random", games=6, seed=0)
    assert by_actions == bh.arena(variant, the_same_as_a_move, "random", games=6, seed=0)


def test_a_search_is_a_player():
    def counts_stores(observation, mask):
        return np.zeros(mask.shape), (observation[:, 4].astype(int) - observation[:, 9]) / 32

    search = bh.Search(counts_stores, seed=0, explore=False)
    assert bh.arena("kalah", search, "random", games=20, seed=0, pits=4).score > 0.7


@pytest.mark.parametrize(
    ("player", "error", "cause"),
    [
        (lambda game: "7", bh.IllegalMoveError, "7"),
        (lambda game: 6, bh.IllegalMoveError, "out of range"),
        (lambda game: None, TypeError, "NoneType"),
        (lambda game: 1 / 0, ZeroDivisionError, "zero"),
        (3, TypeError, "a player is"),
        ("td", bh.ArgumentError, "only backgammon"),
    ],
)
def test_a_faulty_player_ends_the_match_with_the_cause(player, error, cause):
    with pytest.raises(error, match=cause):
        bh.arena("kalah", "random", player)


@pytest.mark.parametrize(
    "setting", [{"games": 0}, {"games": 10**30}, {"threads": 0}, {"opening_moves": -1}, {"pit": 4}]
)
def test_a_bad_setting_is_refused_by_name(setting):
    with pytest.raises((bh.ArgumentError, bh.VariantError), match=next(iter(setting))):
        bh.arena("kalah", "random", "random", progress=True, **setting)


def test_the_progress_bar_is_shown_on_request_and_not_in_a_log(capsys):
    bh.arena("kalah", "random", "random", games=4)
    assert capsys.readouterr().err == ""
    bh.arena("kalah", "random", "random", games=4, progress=True)
    assert capsys.readouterr().err.endswith("#] 4/4 games\n")


def command(binary, arguments):
    return subprocess.run([binary, "arena", *arguments.split()], capture_output=True, text=True)


def test_the_command_plays_the_same_match_as_python(binary):
    done = command(binary, "kalah mcts:simulations=9 random -o pits=4 --games 30 --seed 7")
    tally = bh.arena("kalah", "mcts:simulations=9", "random", games=30, seed=7, pits=4)
    assert (done.returncode, done.stderr) == (0, "")
    assert f"+{tally.wins} ={tally.draws} -{tally.losses}\n" in done.stdout
    assert f"{tally.score:.1%} (95% interval: {tally.score_interval[0]:.1%}" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("kalah random minimax", "the agents are"), ("kalah random random --games 0", "from 1 to")],
)
def test_the_command_names_a_bad_argument(binary, arguments, cause):
    done = command(binary, arguments)
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert cause in done.stderr
