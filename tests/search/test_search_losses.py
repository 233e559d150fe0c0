"""What a reward needs of an analysis: losses, the lengths of proofs, and chosen moves."""

import shutil

import pytest

import boardhouse as bh

# Ra8 mates at once, and a waiting move mates next.
LADDER_MATE = "7k/1R6/8/8/8/8/R7/K7 w - - 0 1"
# 1. Rb7 Kg8 2. Ra8#.
MATE_IN_TWO = "7k/8/8/8/8/8/R7/KR6 w - - 0 1"


@pytest.mark.parametrize("spec", ["engine:nodes=30000", "alphabeta:depth=4", "uci"])
def test_a_proven_line_counts_the_moves_to_the_end(spec):
    if spec == "uci" and not shutil.which("stockfish"):
        pytest.skip("needs stockfish")
    agent = bh.agent("uci:command=stockfish,depth=16" if spec == "uci" else spec)
    assert agent.analyse(bh.Game("chess", LADDER_MATE)).lines[0].moves_to_end == 1
    game = bh.Game("chess", MATE_IN_TWO)
    assert agent.analyse(game).lines[0].moves_to_end == 3
    game.play("Rb7")
    line = agent.analyse(game).lines[0]
    assert (line.value, line.moves_to_end) == (-1, 2)
    assert agent.analyse(bh.Game("chess"), depth=2).lines[0].moves_to_end is None


def test_a_win_from_a_table_is_played_out():
    game = bh.Game("kalah", "1,0,1,0,0,0/24/1,1,0,0,0,0/20 0")
    agent = bh.agent("engine:depth=1")
    line = agent.analyse(game).lines[0]
    while not game.is_over:
        game.play(agent.analyse(game).lines[0].moves[0])
    assert line.proven
    assert len(line.moves) < line.moves_to_end == len(game.moves)


def test_the_loss_in_money_backgammon_is_that_of_review():
    game, agent = bh.Game("backgammon", seed=0), bh.agent("engine:depth=2", seed=0)
    best, *_, worst = agent.analyse(game, lines=1000).lines
    assert (best.loss, worst.loss) == (0, pytest.approx(best.score - worst.score))
    assert agent.analyse(game, moves=[worst.moves[0]]).lines == (worst,)
    game.play(worst.moves[0])
    assert bh.review(game, agent).moves[0].loss == pytest.approx(worst.loss)
    assert worst.loss > 0.1


@pytest.mark.parametrize("depth", [1, 2, 4])
@pytest.mark.parametrize("variant", ["chess", "checkers", "kalah"])
def test_chosen_moves_score_as_they_do_among_all(variant, depth):
    game, agent = bh.Game(variant), bh.agent("alphabeta", depth=depth, seed=0)
    everything = agent.analyse(game, lines=100)
    wanted = [everything.lines[index] for index in (0, 2, -1)]
    found = agent.analyse(game, moves=[line.moves[0] for line in wanted[::-1]])
    assert [(it.value, it.loss) for it in found.lines] == [(it.value, it.loss) for it in wanted]
    assert {it.moves[0] for it in found.lines} == {it.moves[0] for it in wanted}


def test_only_the_chosen_moves_are_searched_in_full():
    game, agent = bh.Game("chess"), bh.agent("engine", seed=0)
    one = agent.analyse(game, moves=["g4", "g2g4"], depth=6)
    assert [line.moves[0] for line in one.lines] == ["g2g4"]
    assert one.lines[0].loss > 0
    assert one.nodes < agent.analyse(game, lines=20, depth=6).nodes / 2
    assert agent.analyse(game, moves=["g4", "a3"], depth=6).lines[1] == one.lines[0]


def test_a_slower_mate_loses_nothing_but_is_longer():
    found = bh.agent("engine").analyse(
        bh.Game("chess", LADDER_MATE), moves=["Rc7", "Ra8"], nodes=50_000
    )
    assert [(it.value, it.loss) for it in found.lines] == [(1, 0), (1, 0)]
    assert [it.moves_to_end for it in found.lines] == [1, 3]


def test_bad_moves_are_refused():
    game, agent = bh.Game("chess"), bh.agent("engine")
    with pytest.raises(bh.IllegalMoveError):
        agent.analyse(game, moves=["e4", "e5"])
    with pytest.raises(bh.ArgumentError, match="at least one"):
        agent.analyse(game, moves=[])
