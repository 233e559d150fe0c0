"""Clocks and expiry. Expected times are worked out from the events' own timestamps."""

import time

import pytest
from service_harness import MINUTE, control, events_of, eventually, left, refused, result, when

from boardhouse import grpc as pb


def test_a_turn_costs_its_time_and_earns_the_increment(server):
    hosted = server.create(time_control=control(initial=MINUTE, increment=2000))
    time.sleep(0.05)
    moved = hosted.play("e4")
    spent = when(moved) - when(hosted.first)
    assert spent >= 50
    assert left(moved) == [MINUTE - spent + 2000, MINUTE]
    assert moved.clock.flag_time.ToMilliseconds() == when(moved) + MINUTE


def test_the_clock_stands_still_during_the_delay(server):
    hosted = server.create(time_control=control(initial=1000, delay=MINUTE))
    time.sleep(0.05)
    moved = hosted.play("e4")
    assert left(moved) == [1000, 1000]
    assert moved.clock.flag_time.ToMilliseconds() == when(moved) + MINUTE + 1000


def test_neither_an_extra_move_nor_a_draw_offer_presses_the_clock(server):
    hosted = server.create("kalah", time_control=control(initial=MINUTE, increment=2000))
    assert hosted.play("3").seat == 0
    assert hosted.act("OfferDraw", 0).clock.flag_time == hosted.first.clock.flag_time
    moved = hosted.play("1")
    assert left(moved) == [MINUTE - (when(moved) - when(hosted.first)) + 2000, MINUTE]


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
