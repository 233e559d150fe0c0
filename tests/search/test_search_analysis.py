"""The `engine` agent, analysis and review."""

import io
import pickle
import re
import subprocess
import xml.etree.ElementTree as ET

import chess.pgn
import numpy as np
import pytest

import boardhouse as bh

BACK_RANK = "6k1/5ppp/8/8/8/8/PPP5/1NB1R1K1 w - - 0 1"
SCHOLARS_MATE = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Hm.} 4. Qxf7# 1-0\n"


def zeros(_, action_mask):
    return np.zeros(action_mask.shape), np.zeros(len(action_mask))


@pytest.mark.parametrize("variant", bh.variants())
@pytest.mark.parametrize("name", ["engine:nodes=3000", "alphabeta:depth=2", "mcts:simulations=50"])
def test_lines_begin_with_different_moves_and_can_be_played(name, variant):
    game = bh.Game(variant, seed=1)
    lines = bh.agent(name, seed=0).analyse(game, lines=3).lines
    assert len({line.moves[0] for line in lines}) == min(3, len(game.legal_moves()))
    for line in lines:
        assert -1 <= line.value <= 1
        later = game.copy()
        for move in line.moves:
            later.play(move)


@pytest.mark.parametrize("variant", ["kalah", "mancala-playtive"])
def test_every_proven_line_agrees_with_the_solver(variant):
    engine, random, proven = bh.agent("engine", nodes=20_000), bh.agent("random", seed=0), 0
    for _ in range(10):
        game = bh.Game(variant, pits=4, seeds_per_pit=3)
        while not game.is_over:
            for line in filter(lambda it: it.proven, engine.analyse(game, lines=4).lines):
                after, proven = game.copy(), proven + 1
                after.play(line.moves[0])
                if after.outcome:
                    assert line.value == after.outcome.returns[game.seat]
                else:
                    sign = 1 if after.seat == game.seat else -1
                    assert line.value == sign * np.sign(bh.solve(after))
            game.play(random.choose(game))
    assert proven > 100


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("engine:nodes=2000", "chess"),
        ("engine:nodes=500", "oware"),
        ("alphabeta:depth=2", "checkers"),
        ("mcts:simulations=30", "backgammon"),
        ("uci:command=stockfish,nodes=2000", "chess"),
    ],
)
def test_an_analysis_depends_on_no_earlier_call(name, variant):
    agent, games = bh.agent(name, seed=0), [bh.Game(variant, seed=0)]
    for _ in range(8):
        games.append(games[-1].copy())
        games[-1].play(agent.choose(games[-1]))
    forwards = [agent.analyse(game, 2) for game in games]
    for twin in [agent, pickle.loads(pickle.dumps(agent)), bh.agent(name, seed=0)]:
        assert [twin.analyse(game, 2) for game in reversed(games)] == forwards[::-1]


def test_a_second_occurrence_of_an_earlier_position_is_no_draw():
    game = bh.Game("chess")
    for move in ["e4", "e5", "Nf3", "Qh4", "Nxh4", "Nf6", "Nf3", "Ng8", "Nh4"]:
        game.play(move)
    # Black is a queen down, and the rules draw only at the third occurrence (article 9.2).
    for name in ["engine:nodes=20000", "alphabeta:depth=3"]:
        assert bh.agent(name).analyse(game).lines[0].score < -5
    assert bh.review(game, "engine:nodes=20000").moves[-1].mark == ""


@pytest.mark.parametrize("name", ["engine", "alphabeta"])
def test_every_line_is_searched_however_small_the_limit(name):
    board = chess.Board("r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5Q2/PPPP1PPP/RNB1K1NR b KQkq - 3 3")
    found = bh.agent(name).analyse(bh.Game("chess", board.fen()), lines=255, nodes=100)
    assert (found.depth, len(found.lines)) == (1, board.legal_moves.count())
    for line in found.lines:
        after = board.copy()
        after.push_uci(line.moves[0])
        assert line.value == -1 or not any("#" in after.san(it) for it in after.legal_moves)


@pytest.mark.parametrize("name", ["engine", "alphabeta", "mcts"])
def test_moves_that_the_limit_left_unsearched_get_no_line(name):
    # The captures here run into millions of positions.
    game = bh.Game("chess", "k7/pp6/qqqqqqq1/rrbbnn2/RRBBNN2/QQQQQQQ1/PP6/K7 w - - 0 1")
    first, *others = bh.agent(name, seed=0).analyse(game, lines=255, nodes=10).lines
    assert first.visits > 0 or first.score is None
    assert all(line.visits > 0 for line in others)
    assert len(others) < 20


def test_a_depth_alone_leaves_mcts_its_default_simulations():
    assert bh.agent("mcts").analyse(bh.Game("kalah"), depth=3).nodes == 1000


def test_an_agent_that_does_not_search_has_no_analysis():
    with pytest.raises(bh.ArgumentError, match="does not search"):
        bh.agent("random").analyse(bh.Game("chess"))


def test_a_large_budget_considers_every_move():
    search = bh.Search(zeros, 20_000, explore=False)
    assert search.choose(bh.Game("chess", BACK_RANK)) == "e1e8"


def test_a_search_shows_its_visits_values_and_lines():
    batch, search = bh.Batch("chess", 2, positions=BACK_RANK), bh.Search(zeros, explore=False)
    search.simulations = 500
    found, mate = search.run(batch), batch.game(0).text_to_action("e1e8")
    assert found.visits.sum(1).tolist() == [500, 500]
    assert (found.q_values[0, mate], found.lines[0]) == (1, [mate])
    np.testing.assert_array_equal(np.isnan(found.q_values), found.visits == 0)


def test_a_search_can_keep_its_trees_and_stop_by_the_clock():
    batch, search = bh.Batch("kalah", 4), bh.Search(zeros, 64, reuse=True)
    batch.step(search.run(batch).actions)
    assert search.run(batch).visits.sum(1).min() > 64
    assert bh.Search(zeros, seconds=0.05).run(batch).visits.sum(1).min() > 0


def test_fixed_leaves_give_the_same_result_from_calls_of_one_size():
    batch, sizes = bh.Batch("kalah", 16, seed=0, pits=3, seeds_per_pit=1, opening_moves=2), set()

    def evaluate(observation, action_mask):
        sizes.add(len(observation))
        return observation[:, :3], np.tanh(observation[:, 3])

    fixed = bh.Search(evaluate, seed=0, fixed_leaves=True).run(batch)
    assert sizes == {16}
    np.testing.assert_array_equal(fixed.policy, bh.Search(evaluate, seed=0).run(batch).policy)
    assert len(sizes) > 1


def test_a_review_marks_the_blunder_and_python_chess_reads_it(binary, tmp_path):
    (tmp_path / "game.pgn").write_text(SCHOLARS_MATE)
    (record,) = bh.read_records(tmp_path / "game.pgn")
    moves = bh.review(record, "engine:nodes=5000").moves
    worst = max(moves, key=lambda move: move.loss)
    assert (worst.played, worst.mark, worst.seat, moves[-1].value) == ("Nf6", "??", 1, 1)

    command = "analyse game.pgn --agent engine:nodes=5000 --out seen.pgn --plot plot.svg"
    printed = subprocess.check_output([binary.resolve(), *command.split()], cwd=tmp_path, text=True)
    assert "Nf6??" in printed
    with (tmp_path / "seen.pgn").open() as file:
        blunder = list(chess.pgn.read_game(file).mainline())[5]
    assert blunder.nags == {chess.pgn.NAG_BLUNDER}
    assert blunder.comments[0].startswith("Hm. Better is ")
    assert ET.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")


def test_a_plot_is_not_written_under_the_name_of_another_format(binary, tmp_path):
    (tmp_path / "game.pgn").write_text(SCHOLARS_MATE)
    command = [binary.resolve(), "analyse", "game.pgn", "--plot", "plot.png"]
    assert ".svg" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    assert not (tmp_path / "plot.png").exists()


@pytest.mark.parametrize("variant", ["draughts-playtive", "kalah", "backgammon"])
def test_a_review_finds_more_loss_in_random_play_than_in_its_own(variant):
    game = bh.Game(variant, seed=2, **({"cube": False} if variant == "backgammon" else {}))
    players = [bh.agent("engine", depth=1 if game.spec.has_dice else 6, seed=0)]
    players.append(bh.agent("random", seed=0))
    while not game.is_over:
        game.play(players[game.seat].choose(game))
    review = bh.review(game, players[0])
    own, random = (sum(it.loss for it in review.moves if it.seat == seat) for seat in (0, 1))
    assert own < random
    assert review.record.moves == game.moves


def test_a_second_review_replaces_the_advice_of_the_first():
    text = "1. e4 $4 {Odd. Better is d4 d5 (+0.50).} e5 {Better is c5 (say some).} 2. Bc4 Nc6 "
    (record,) = bh.read_records(io.BytesIO(f"{text} 3. Qh5 Nf6 {{Hm.}} 4. Qxf7# 1-0".encode()))
    for _ in range(2):
        record = bh.review(record, "engine:nodes=20000,seed=0").record
    first, second, *_, blunder, _ = record.annotated_moves
    assert (first.comment, first.nags) == ("Odd.", ())
    assert second.comment == "Better is c5 (say some)."
    assert re.fullmatch(r"Hm\. Better is [^.]*\(.*\d\)\.", blunder.comment)
    assert blunder.comment.count("Better") == 1


def test_the_value_after_a_move_is_that_of_the_next_position():
    # Black's only move allows a mate, which a search of depth 1 sees only afterwards.
    game = bh.Game("chess", "k7/8/1K6/8/8/8/8/7R b - - 0 1")
    for move in ["Kb8", "Rh8#"]:
        game.play(move)
    forced, _ = bh.review(game, "alphabeta:depth=1").moves
    assert (forced.value, forced.loss) == (1, 0)


@pytest.mark.parametrize("match_length", [0, 7, 25])
def test_a_backgammon_blunder_is_one_for_money_and_in_a_match_of_any_length(match_length):
    game = bh.Game("backgammon", dice="manual", match_length=match_length)
    game.roll(3, 1)
    game.play("13/10 6/5")
    review = bh.review(game, "engine:depth=2")
    assert bh.review(review.record, "engine:depth=2").record.comment.count("Better is") == 1
    (move,) = review.moves
    assert (move.best, move.mark) == ("8/5 6/5", "??")
    # For money, GNU Backgammon at 0-ply puts this play 0.247 points behind.
    assert match_length or 0.15 < move.loss < 0.35


def test_the_command_shows_the_lines_of_a_position(binary):
    command = [binary, "analyse", "chess", "--position", BACK_RANK, "--agent=engine:depth=3"]
    assert "wins  Re8#" in subprocess.check_output(command, text=True)


@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah", "backgammon"])
@pytest.mark.parametrize("name", ["engine", "alphabeta"])
def test_lines_are_in_order_wherever_the_search_is_stopped(name, variant):
    game = bh.Game(variant, seed=1)
    for nodes in range(50, 6000, 150):
        lines = bh.agent(name, seed=0).analyse(game, lines=4, nodes=nodes).lines
        values = [line.value for line in lines]
        assert values == sorted(values, reverse=True)
