"""Clocks and expiry. A busy machine delays the server too, so expected times are bounds."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from service_harness import (
    MINUTE,
    control,
    events_of,
    eventually,
    flag_time,
    left,
    now,
    refused,
    result,
    when,
)

from boardhouse import grpc as pb

on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)


def test_a_turn_costs_its_time_and_earns_the_increment(server):
    hosted = server.create(time_control=control(initial=MINUTE, increment=2000))
    time.sleep(0.05)
    moved = hosted.play("e4")
    assert 49 <= MINUTE + 2000 - left(moved)[0] <= when(moved) - when(hosted.first)
    assert left(moved)[1] == MINUTE
    assert when(moved) <= flag_time(moved) - MINUTE <= now()


def test_the_clock_stands_still_during_the_delay(server):
    hosted = server.create(time_control=control(initial=1000, delay=MINUTE))
    time.sleep(0.05)
    moved = hosted.play("e4")
    assert left(moved) == [1000, 1000]
    assert when(moved) <= flag_time(moved) - MINUTE - 1000 <= now()


def test_neither_an_extra_move_nor_a_draw_offer_begins_a_turn(server):
    hosted = server.create("kalah", time_control=control(initial=MINUTE, increment=2000, delay=200))
    time.sleep(0.15)
    assert hosted.play("3").seat == 0
    hosted.act("OfferDraw", 0)
    time.sleep(0.15)
    moved = hosted.play("1")
    assert 98 <= MINUTE + 2000 - left(moved)[0] <= when(moved) - when(hosted.first) - 200


def slow_down(database, seconds=1.5):
    """Makes the commit of each game's first change slow: on SQLite, by a long count."""
    if database.kind == "postgres":
        database.sql(f"""
            CREATE FUNCTION nap() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep({seconds}); RETURN NEW; END';
            CREATE TRIGGER slow BEFORE INSERT ON events
            FOR EACH ROW WHEN (NEW.version = 1) EXECUTE FUNCTION nap()""")
        return
    more = "SELECT n + 1 FROM numbers WHERE n < 4000000"
    count = f"WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL {more}) SELECT max(n) FROM numbers"
    trigger = "CREATE TRIGGER slow AFTER INSERT ON events WHEN NEW.version = 1"
    database.sql(f"{trigger} BEGIN SELECT ({count}); END")


@pytest.mark.parametrize(("variant", "moves"), [("chess", ["e4", "e5"]), ("kalah", ["3", "1"])])
def test_nobody_is_charged_while_a_move_is_committed(replicas, database, variant, moves):
    slow_down(database)
    hosted = replicas[0].create(variant, time_control=control(initial=MINUTE))
    told = events_of(hosted.through(replicas[1]).watch(after_version=0))
    sent = now()
    seat = hosted.play(moves[0]).seat
    commit, _ = now() - sent, next(told)
    replied = hosted.through(replicas[1]).play(moves[1])
    assert 2 * MINUTE - sum(left(replied)) < when(replied) - when(hosted.first) - commit / 2
    assert flag_time(hosted.game) > sent + left(hosted.game)[seat] + commit / 2


@on_postgres
def test_a_move_counts_from_its_arrival_however_long_it_then_waits(start, database):
    server = start()
    slow_down(database, seconds=3.5)
    hosted = server.create(time_control=control(initial=3400))
    with ThreadPoolExecutor() as pool:
        pool.submit(hosted.ask, "OfferDraw", seat_token=hosted.tokens[1])
        eventually(lambda: "PgSleep" in database.sql("SELECT wait_event FROM pg_stat_activity"))
        moved = hosted.play("e4")
    assert when(moved) > flag_time(hosted.first)
    assert left(moved)[0] > 0


def charged_apart_from(outage, hosted):
    """Moves, and says whether the seat was spared most of an outage of this many milliseconds."""
    shown = eventually(lambda: flag_time(hosted.read()) > flag_time(hosted.first) + outage * 0.7)
    moved = hosted.play("e4")
    return shown and MINUTE - left(moved)[0] < when(moved) - when(hosted.first) - outage * 0.7


@pytest.mark.parametrize("is_upgrade", [False, True])
def test_clocks_stand_still_while_no_server_runs(start, database, is_upgrade):
    server = start()
    hosted = server.create(time_control=control(initial=MINUTE))
    invited = server.create(players=[{}, {"open": True}])
    server.stop()
    if is_upgrade:
        database.sql("UPDATE probe SET alive_time = NULL")
    time.sleep(1.2)
    server.start()
    assert flag_time(hosted.read()) > flag_time(hosted.first) + 1000
    assert charged_apart_from(1200, hosted)
    assert invited.read().expire_time.ToDatetime() > invited.first.expire_time.ToDatetime()


def test_clocks_stand_still_while_the_server_is_frozen(start):
    server = start()
    hosted = server.create(time_control=control(initial=MINUTE))
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(1.5)
    server.process.send_signal(signal.SIGCONT)
    moved = hosted.play("e4")
    assert MINUTE - left(moved)[0] < when(moved) - when(hosted.first) - 1000


@on_postgres
def test_clocks_stand_still_while_only_the_log_is_locked(start, database):
    hosted = start().create(time_control=control(initial=MINUTE))
    database.sql("BEGIN; LOCK TABLE events IN EXCLUSIVE MODE; SELECT pg_sleep(1.5); COMMIT")
    assert charged_apart_from(1500, hosted)


def test_clocks_stand_still_while_the_database_is_unwritable(start, database):
    hosted = start().create(time_control=control(initial=MINUTE))
    with database.unwritable():
        time.sleep(1.5)
    assert charged_apart_from(1500, hosted)


@on_postgres
def test_clocks_run_while_any_replica_serves(replicas):
    hosted = replicas[0].create(time_control=control(initial=MINUTE))
    replicas[0].stop()
    time.sleep(2)
    replicas[0].start()
    assert left(hosted.play("e4"))[0] < MINUTE - 1000


@pytest.mark.parametrize(
    ("variant", "position", "returns"),
    [
        ("chess", "", [-1, 1]),
        # FIDE 6.9: a bare king cannot mate, but a knight can, with the pawn's help.
        ("chess", "4k3/8/8/8/8/8/8/Q3K3 w - - 0 1", [0, 0]),
        ("chess", "n3k3/8/8/8/8/8/P7/4K3 w - - 0 1", [-1, 1]),
        # Seat 1 cannot save a gammon by letting its time run out.
        ("backgammon", "XGID=-A-----------------eee----:0:0:-1:00:0:0:0:0:10", [2, -2]),
    ],
)
def test_the_server_ends_the_game_at_flag_fall(server, variant, position, returns):
    hosted = server.create(variant, position=position, time_control=control(initial=100))
    [event] = events_of(hosted.watch(after_version=0))
    assert (event.kind, event.seat) == (pb.EVENT_KIND_TIMED_OUT, hosted.first.seat)
    assert result(event.game) == ("timeout", returns)
    assert when(event.game) >= hosted.first.clock.flag_time.ToMilliseconds()
    assert left(event.game)[event.seat] == 0


def test_a_move_after_flag_fall_is_too_late_however_soon(server):
    hosted = server.create(time_control=control(initial=1))
    time.sleep(0.002)
    with refused("FAILED_PRECONDITION", "GAME_OVER", "timeout"):
        hosted.play("e4")


def test_a_flag_falls_after_a_restart_with_no_client_asking(start, database):
    server = start()
    server.create(time_control=control(initial=1500))
    server.stop()
    assert "timed_out" not in database.dump()
    server.start()
    eventually(lambda: "timed_out" in database.dump())


def test_only_idle_games_without_a_clock_expire(start):
    server = start("--expire-after=100ms")
    timed, idle = server.create(time_control=control(initial=10 * MINUTE)), server.create()
    [event] = events_of(idle.watch(after_version=0))
    assert (event.kind, result(event.game)) == (pb.EVENT_KIND_EXPIRED, ("expired", [0, 0]))
    assert when(event.game) >= when(idle.first) + 100
    assert timed.read() == timed.first
