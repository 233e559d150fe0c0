"""The engine, and another program, in Lichess's variants."""

import shutil

import pytest

import boardhouse as bh

VARIANTS = [it for it in bh.variants() if it.startswith("chess-")]


@pytest.fixture
def fairy():
    return f"uci:command={shutil.which('fairy-stockfish') or pytest.skip('needs fairy-stockfish')}"


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_engine_beats_rollouts(variant):
    tally = bh.arena(variant, "engine:nodes=2000", "mcts:simulations=30", games=8, seed=0)
    assert tally.score >= 7 / 8


@pytest.mark.parametrize(
    ("variant", "better", "worse"),
    [
        ("king-of-the-hill", "4k3/p7/8/8/8/4K3/P7/8 b - -", "4k3/p7/8/8/8/8/P7/4K3 b - -"),
        ("three-check", "r3k3/p7/8/8/8/8/P7/R3K3 w - - +2+0", "r3k3/p7/8/8/8/8/P7/R3K3 w - - +0+0"),
        ("racing-kings", "8/8/8/8/7K/8/k7/8 b - -", "8/8/8/8/8/7K/k7/8 b - -"),
        ("antichess", "8/pp6/8/8/8/8/7P/8 w - -", "8/pp6/8/8/8/8/5PPP/8 w - -"),
        ("crazyhouse", "4k3/p7/8/8/8/8/P7/4K3/N b - -", "4k3/p7/8/8/8/8/P7/4K3/n b - -"),
        ("horde", "4k3/8/8/PP6/8/8/8/8 b - -", "4k3/8/8/8/8/8/PP6/8 b - -"),
    ],
)
def test_a_position_nearer_to_whites_goal_is_valued_higher(variant, better, worse):
    def for_white(position):
        game = bh.Game(variant, position)
        value = bh.agent("engine", depth=1).analyse(game).lines[0].value
        return value if game.seat == 0 else -value

    assert for_white(better) > for_white(worse)


# Debian's Fairy-Stockfish 11 has no atomic chess.
@pytest.mark.parametrize("variant", [it for it in VARIANTS if it != "chess-atomic"])
def test_fairy_stockfish_plays_whole_games_by_the_same_rules(variant, fairy):
    tally = bh.arena(variant, f"{fairy},depth=7", "random", games=4, seed=0, threads=1)
    assert not tally.forfeits
    assert tally.score >= 0.75


def test_fairy_stockfish_is_told_the_checks_and_the_pockets(fairy):
    agent = bh.agent(f"{fairy},depth=3")
    for checks, is_won in [("+2+0", True), ("+0+0", False)]:
        game = bh.Game("three-check", f"r3k3/8/8/8/8/8/8/1R2K3 w - - 0 1 {checks}")
        assert agent.analyse(game).lines[0].proven == is_won
    assert agent.choose(bh.Game("crazyhouse", "6rk/6pp/8/8/8/8/8/K7/N w - - 0 1")) == "N@f7"


def test_a_program_without_the_variant_is_refused():
    stockfish = shutil.which("stockfish") or pytest.skip("needs stockfish")
    with pytest.raises(bh.ArgumentError, match="does not play chess-atomic"):
        bh.agent(f"uci:command={stockfish}").choose(bh.Game("atomic"))
