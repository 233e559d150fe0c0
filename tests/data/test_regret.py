"""`regret`."""

import numpy as np
import pytest

import boardhouse as bh


@pytest.fixture(scope="module")
def labels():
    return bh.label("checkers", "alphabeta:depth=3", games=8, player="bot:level=2")


def first_move(game):
    return game.legal_moves()[0]


def test_it_is_the_mean_of_the_chosen_moves_losses(labels, tmp_path):
    losses = np.array([max(values) - values[0] for values in labels["values"].to_pylist()])
    found = bh.regret(first_move, labels)
    assert (found.loss, found.best_share) == pytest.approx((losses.mean(), (losses == 0).mean()))
    assert (found.positions, found.exact) == (len(labels), 0)
    # Positions of one game are alike, so the interval is at least that of independent ones.
    margin = 1.959 * losses.std(ddof=1) / len(losses) ** 0.5
    assert margin <= found.loss_interval[1] - found.loss < 4 * margin
    assert found.best_share_interval[0] < found.best_share < found.best_share_interval[1]
    path = bh.label(
        "checkers", "alphabeta:depth=3", games=8, player="bot:level=2", out=tmp_path / "it.parquet"
    )
    assert bh.regret(first_move, path) == found


def test_the_judge_itself_loses_nothing_and_weaker_players_more(labels):
    judge, shallow, chance = (
        bh.regret(it, labels) for it in ("alphabeta:depth=3", "alphabeta:depth=1", "random")
    )
    assert (judge.loss, judge.best_share) == (0, 1)
    assert 0 < shallow.loss < chance.loss_interval[0]
    assert bh.regret("random", labels, threads=1) == chance != bh.regret("random", labels, seed=1)


def test_players_of_actions_agree_whichever_route_they_take():
    labels = bh.label("backgammon", "td", games=2, player="td", cube=False)
    by_game = bh.regret(lambda game: game.legal_actions()[0], labels)
    assert bh.regret(lambda _, masks: masks.argmax(1), labels) == by_game
    assert by_game.loss > 0.02


def test_solve_overrules_poor_labels():
    small = {"pits": 4, "seeds_per_pit": 2}
    labels = bh.label("kalah", "alphabeta:depth=1", games=20, player="random", **small)

    def value(game, move):
        after = game.copy()
        after.play(move)
        if after.is_over:
            return after.outcome.returns[game.seat]
        return bh.exact_value(after) * (1 if after.seat == game.seat else -1)

    def perfect(game):
        return max(game.legal_moves(), key=lambda move: value(game, move))

    found = bh.regret(perfect, labels)
    assert (found.loss, found.best_share, found.exact) == (0, 1, len(labels))
    assert bh.regret(perfect, labels, solve_nodes=0).loss > 0
    games = list(map(bh.labelled_game, labels.to_pylist()))
    losses = [bh.exact_value(game) - value(game, first_move(game)) for game in games]
    assert bh.regret(first_move, labels).loss == pytest.approx(np.mean(losses))


def test_a_forfeit_is_the_worst_move(labels):
    def giving_up(_):
        raise bh.ForfeitError("no idea")

    worst = np.mean([max(losses) for losses in labels["losses"].to_pylist()])
    assert bh.regret(giving_up, labels).loss == pytest.approx(worst)


def test_bad_labels_and_answers_are_refused(labels, tmp_path):
    with pytest.raises(bh.IllegalMoveError):
        bh.regret(lambda _: "1-32", labels)
    with pytest.raises(bh.ArgumentError, match="lack these columns: losses"):
        bh.regret("random", labels.drop_columns("losses"))
    with pytest.raises(bh.ArgumentError, match="no position"):
        bh.regret("random", labels.slice(0, 0))
    mixed = labels.set_column(6, "moves", labels["history"])
    with pytest.raises(bh.ArgumentError, match="not those of its legal moves"):
        bh.regret("random", mixed)
    (tmp_path / "text").write_text("no table")
    with pytest.raises(bh.ArgumentError, match="as Parquet"):
        bh.regret("random", tmp_path / "text")
