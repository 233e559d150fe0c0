"""Functions that are slow, wrong or stopped, in matches."""

import asyncio
import itertools
import threading

import pytest

import boardhouse as bh


def first_move(game):
    return game.legal_moves()[0]


def steps_illegally(game):
    return 99


@pytest.mark.parametrize("player", [lambda game: "9", steps_illegally, lambda g: g.read_reply("")])
def test_an_illegal_answer_raises_or_forfeits(player):
    for retries in (0, 1):
        with pytest.raises(bh.IllegalMoveError):
            bh.arena("kalah", player, "random", 2, retries=retries)
    tally = bh.arena("kalah", "random", player, 4, seed=0, illegal="forfeit", retries=2)
    assert (tally.wins, len(tally.forfeits), tally.usage[1]) == (4, 4, bh.Usage(12, 12))
    assert "second player: 12 of 12 answers illegal" in str(tally)
    assert bh.strength("kalah", player, 4, illegal="forfeit").elo == float("-inf")


def test_a_retry_is_told_why_and_a_whole_reply_is_kept():
    def player(game, feedback):
        assert feedback is None or "number of a pit" in feedback
        return f"Sorry.\nAnswer: {first_move(game)}" if feedback else "Answer: e4"

    table = bh.tournament("kalah", {"a": player, "b": "random"}, 2, seed=0, retries=1)
    assert table.tallies["a", "b"] == bh.arena("kalah", first_move, "random", 2, seed=0)
    assert table.tallies["a", "b"].usage[0].illegal_share == 0.5
    assert "Sorry." in str(table.records[0])


@pytest.mark.parametrize(
    ("variant", "options", "points"),
    [("chess", {}, 1), ("backgammon", {}, 3), ("backgammon", {"match_length": 5}, 1)],
)
def test_a_function_may_resign_or_forfeit_and_saves_no_points_by_that(variant, options, points):
    def forfeits(game):
        raise bh.ForfeitError("out of budget")

    for player, reason in [(lambda game: "resign", "resignation"), (forfeits, "forfeit")]:
        table = bh.tournament(variant, {"a": player, "b": first_move}, 2, seed=0, **options)
        tally = table.tallies["a", "b"]
        assert (tally.losses, tally.mean_return) == (2, -points)
        assert [it.returns[seat] for seat, it in enumerate(table.records)] == [-points] * 2
        assert ("game 2: out of budget" in tally.forfeits) == (reason == "forfeit")


def test_async_functions_play_at_once_also_inside_a_running_loop():
    everyone, count = asyncio.Barrier(16), itertools.count()

    async def player(game):
        if next(count) % 10_000 < 16:
            await asyncio.wait_for(everyone.wait(), 60)
        return first_move(game)

    async def as_in_jupyter():
        return bh.arena("kalah", player, "random", 16, seed=0, concurrency=16)

    expected = bh.arena("kalah", first_move, "random", 16, seed=0)
    assert asyncio.run(as_in_jupyter()) == expected
    # The barrier is now bound to a loop, as a client's connections would be.
    count = itertools.count()
    assert bh.arena("kalah", player, "random", 16, seed=0, concurrency=16) == expected


def test_a_plain_function_leaves_the_calling_thread_only_if_asked():
    threads, everyone = set(), threading.Barrier(4, timeout=60)

    def player(game):
        threads.add(threading.get_ident())
        return first_move(game)

    def waits(game):
        everyone.wait()
        return "resign"

    bh.arena("kalah", player, "random", 20)
    assert threads == {threading.get_ident()}
    for opponent in ["random", lambda observations, masks: masks.argmax(1)]:
        assert bh.arena("kalah", waits, opponent, 4, seed=0, concurrency=4).losses == 4


def test_ctrl_c_cancels_the_calls_in_progress(interrupt):
    cancelled = threading.Semaphore(0)

    async def hangs(game):
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.release()

    interrupt(lambda: bh.arena("kalah", hangs, "random", 4, seed=0), after=0.5)
    assert cancelled.acquire(timeout=60)


@pytest.mark.parametrize("error", [KeyboardInterrupt, ZeroDivisionError])
def test_a_match_that_is_stopped_keeps_its_finished_games(error):
    def stops_in_the_sixth_game():
        count = itertools.count()

        def player(game):
            if next(count) == 5:
                raise error
            return "resign"

        return player

    with pytest.raises(error) as stop:
        bh.arena("chess", stops_in_the_sixth_game(), "random")
    assert (stop.value.finished.games, stop.value.finished.losses) == (5, 5)
    with pytest.raises(error) as stop:
        bh.strength("kalah", stops_in_the_sixth_game(), seed=0)
    assert stop.value.finished.games == 5
    players = {"a": stops_in_the_sixth_game(), "b": "random", "c": "random", "d": "random"}
    with pytest.raises(error) as stop:
        bh.tournament("chess", players, 4, anchor={"d": 0})
    assert (len(stop.value.finished.records), list(stop.value.finished.ratings)) == (5, [*"abc"])


@pytest.mark.parametrize(
    "settings", [{"illegal": "ignore"}, {"retries": -1}, {"concurrency": 0}, {"concurrency": 9999}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(bh.ArgumentError, match=next(iter(settings))):
        bh.arena("kalah", "random", "random", **settings)
