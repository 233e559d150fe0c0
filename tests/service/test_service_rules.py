"""RulesService, and bots."""

import random

import pytest
from service_harness import FOOLS_MATE, KNIGHTS_OUT_AND_BACK, refused, result

import boardhouse as bh

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"

# RulesService stores nothing, so one kind of database will do.
on_sqlite = pytest.mark.parametrize("server", ["sqlite"], indirect=True)


@on_sqlite
def test_variants_are_listed_with_their_options(server):
    variants = {variant.id: variant for variant in server.call("ListVariants").variants}
    assert "checkers" in variants["draughts-english"].aliases
    options = {option.name: option for option in variants["mancala-kalah"].options}
    assert options["pits"].default_value == "6"
    assert options["pits"].minimum <= 6 <= options["pits"].maximum
    assert options["extra_turn"].choices == ["true", "false"]


@on_sqlite
def test_inspecting_plays_the_moves_and_counts_repetition(server):
    def inspect(moves):
        return server.call("InspectPosition", variant="chess", moves=moves, notation="san")

    before_mate = inspect(FOOLS_MATE[:3])
    assert before_mate.seat == 1
    assert "Qh4#" in [move.text for move in before_mate.moves]
    assert result(inspect(FOOLS_MATE)) == ("checkmate", [-1, 1])
    assert result(inspect(KNIGHTS_OUT_AND_BACK * 2)) == ("repetition", [0, 0])
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", "e2e5"):
        inspect(["e2e5"])
    with refused("RESOURCE_EXHAUSTED", "TOO_LARGE", "2000"):
        inspect(["e4"] * 2001)


@on_sqlite
def test_inspecting_lists_the_rolls_that_are_due_and_takes_given_ones(server):
    def inspect(*rolls, moves=()):
        rolls = [{"dice": dice} for dice in rolls]
        return server.call("InspectPosition", variant="backgammon", rolls=rolls, moves=moves)

    opening = inspect()
    assert not opening.HasField("seat")
    assert [roll.probability for roll in opening.possible_rolls] == pytest.approx([1 / 30] * 30)
    assert (inspect([5, 6]).seat, len(inspect([5, 6]).moves)) == (1, 7)
    assert len(inspect([6, 5], moves=["24/13", "roll"]).possible_rolls) == 21
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "never became due"):
        inspect([6, 5], [2, 1])


@on_sqlite
def test_a_suggestion_always_finds_mate_in_one(server):
    for _ in range(200):
        reply = server.call("SuggestMove", variant="chess", position=MATE_IN_ONE)
        assert reply.move.text == "a1a8"


@on_sqlite
def test_there_is_no_suggestion_without_a_move_to_make(server):
    with refused("FAILED_PRECONDITION", "GAME_OVER"):
        server.call("SuggestMove", variant="chess", moves=FOOLS_MATE)
    with refused("FAILED_PRECONDITION", "NOT_NOW", "roll"):
        server.call("SuggestMove", variant="backgammon")


@on_sqlite
def test_every_variant_has_a_suggestion_that_its_game_accepts(server):
    for variant in bh.variants():
        hosted = server.create(variant)
        asked = {"variant": variant, "position": hosted.game.position, "bot_level": 2}
        assert hosted.play(server.call("SuggestMove", **asked).move.text).version == 1


@pytest.mark.parametrize(("variant", "bot"), [("kalah", 0), ("kalah", 1), ("backgammon", 1)])
def test_a_bot_plays_its_seat_to_the_end(server, variant, bot):
    players = [{"bot_level": 3 if seat == bot else 0} for seat in (0, 1)]
    hosted, choices = server.create(variant, players=players), random.Random(0)
    assert hosted.tokens[bot] == ""
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        hosted.act("Resign", bot)
    for message in hosted.watch():
        hosted.game = message.snapshot if message.HasField("snapshot") else message.event.game
        if hosted.game.HasField("seat") and hosted.game.seat != bot:
            hosted.play_at_random(choices)
    assert hosted.is_over
    assert {event.seat for event in hosted.events()[1:]} == {0, 1}


def test_a_bot_declines_a_draw_by_moving(server):
    hosted = server.create(
        position=MATE_IN_ONE.replace(" w ", " b "), players=[{"bot_level": 5}, {}]
    )
    hosted.act("OfferDraw", 1)
    hosted.play("g8h8")
    list(hosted.watch())
    assert result(hosted.read()) == ("checkmate", [1, -1])
