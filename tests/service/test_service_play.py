"""Whole games, and every way for one to end."""

import random

import chess
import pytest
from service_harness import FOOLS_MATE, KNIGHTS_OUT_AND_BACK, refused, result

import boardhouse as bh
from boardhouse import grpc as pb

# Seat 0 is to play 2-1 and bear off its last checker. Seat 1 has all of its own at home.
GAMMON_IS_CERTAIN = "XGID=-A-----------------eee----:0:0:1:21:0:0:0:0:10"


def replayed(game, events):
    """The same moves and rolls, played without the server."""
    local = bh.Game(game.variant, game.start_position, dice="manual", **game.options)
    for event in events:
        if event.HasField("move"):
            local.play(event.move.text)
        for roll in event.rolls:
            local.roll(*roll.dice)
    return local


def test_every_variant_plays_to_its_end_and_survives_kill_9(server):
    ids = [variant.id for variant in server.call("ListVariants").variants]
    assert ids == list(bh.variants())
    games = {server.create(variant): [] for variant in ids}
    choices = random.Random(0)
    for limit in [7, 30, 10_000]:
        for hosted, acknowledged in games.items():
            while not hosted.is_over and len(acknowledged) < limit:
                acknowledged.append(hosted.play_at_random(choices))
        server.restart()
        for hosted, acknowledged in games.items():
            found = hosted.ask("GetGame", include_moves=True)
            assert (found.game, found.moves) == (hosted.game, acknowledged)

    for hosted in games:
        local = replayed(hosted.game, hosted.events())
        assert hosted.game.position == local.position
        assert result(hosted.game) == (local.outcome.reason, list(local.outcome.returns))
        assert not hosted.game.HasField("seat")
        assert hosted.legal_moves() == []


def test_a_match_with_doubles_and_a_crawford_game_survives_restarts(server):
    hosted = server.create("backgammon", options={"match_length": "5"})
    choices = random.Random(0)

    def play(move, restart=True):
        told = hosted.play(move)
        if restart:
            server.restart()
            assert hosted.read() == told

    def any_move(moves):
        return "roll" if "roll" in moves else choices.choice(moves)

    # Seat 0 wins a redoubled game and two doubled ones, with a restart after every move.
    for doubler, answer in [(1, "take"), (0, "drop"), (0, "drop"), (0, "drop")]:
        while "double" not in (moves := hosted.legal_moves()) or hosted.game.seat != doubler:
            play(any_move(moves))
        play("double")
        assert hosted.game.board.cube.offered
        play(answer)
    assert hosted.game.board.score == pb.Score(points=[4, 0], match_length=5, crawford=True)

    began = hosted.game.version
    while not hosted.is_over:
        moves, played = hosted.legal_moves(), hosted.game.version - began
        assert not (hosted.game.board.score.crawford and "double" in moves)
        play(any_move(moves), restart=played < 4 or played % 25 == 0)

    events = hosted.events()
    assert hosted.game.outcome.reason == "match_won"
    assert hosted.game.board.score.points[hosted.game.outcome.winner] >= 5
    rolls = sum(len(event.rolls) for event in events)
    assert pb.verify_dice(hosted.first.dice_secret_hash, hosted.game, events) == rolls


def test_chess_moves_and_board_agree_with_python_chess(server):
    hosted, board, choices = server.create(), chess.Board(), random.Random(1)
    for _ in range(40):
        assert set(hosted.legal_moves()) == {move.uci() for move in board.legal_moves}
        assert set(hosted.legal_moves(notation="san")) == set(map(board.san, board.legal_moves))
        board.push_uci(hosted.play_at_random(choices))
    assert hosted.game.position == board.fen()
    shown = {
        cell.name: (cell.stack.seat, cell.stack.piece)
        for cell in hosted.game.board.cells
        if cell.HasField("stack")
    }
    assert shown == {
        chess.square_name(square): (int(not piece.color), chess.piece_name(piece.piece_type))
        for square, piece in board.piece_map().items()
    }


def test_a_new_game_shows_its_resolved_variant_and_options(server):
    game = server.create(" Kalah ", options={"pits": "4"}).game
    assert (game.variant, game.version, game.seat) == ("mancala-kalah", 0, 0)
    assert (game.options["pits"], game.options["seeds_per_pit"]) == ("4", "4")
    assert game.position == game.start_position == "4,4,4,4/0/4,4,4,4/0 0"


def test_a_move_is_read_as_typed_and_stored_in_standard_form_with_its_path(server):
    hosted = server.create()
    hosted.play(" e4!? ", "D7D5", "exd5")
    assert hosted.moves() == ["e2e4", "d7d5", "e4d5"]
    path = [pb.Hop(from_cell="e4", to_cell="d5", captures=["d5"])]
    assert hosted.events()[-1].move == pb.Move(text="e4d5", path=path, captures=["d5"])


def test_checkmate_ends_the_game(server):
    game = server.create().play(*FOOLS_MATE)
    assert (result(game), game.outcome.winner) == (("checkmate", [-1, 1]), 1)


def test_repetition_counts_positions_from_before_a_restart(server):
    hosted = server.create()
    hosted.play(*KNIGHTS_OUT_AND_BACK)
    # Events that are not moves must not count as positions.
    hosted.act("OfferDraw", 0)
    hosted.act("DeclineDraw", 1)
    hosted.play(*KNIGHTS_OUT_AND_BACK[:2])
    hosted.act("OfferDraw", 1)
    server.restart()
    assert not hosted.play("f3g1").HasField("outcome")
    assert result(hosted.play("f6g8")) == ("repetition", [0, 0])


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seat_may_claim_a_draw_when_there_is_one(server, seat):
    hosted = server.create(options={"draws": "claim"})
    hosted.play(*KNIGHTS_OUT_AND_BACK)
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no draw can be claimed"):
        hosted.act("ClaimDraw", seat)
    assert hosted.play(*KNIGHTS_OUT_AND_BACK).claimable_draw == "repetition"
    assert result(hosted.act("ClaimDraw", seat)) == ("repetition", [0, 0])


def test_only_the_other_seat_can_accept_a_draw(server):
    hosted = server.create()
    assert hosted.act("OfferDraw", 1).draw_offer == 1
    with refused("FAILED_PRECONDITION", "NOT_NOW"):
        hosted.act("AcceptDraw", 1)
    assert result(hosted.act("AcceptDraw", 0)) == ("agreement", [0, 0])


def test_an_offer_outlasts_ones_own_move_and_lapses_with_the_reply(server):
    hosted = server.create()
    hosted.act("OfferDraw", 0)
    assert hosted.play("e4").HasField("draw_offer")
    assert not hosted.play("e5").HasField("draw_offer")
    with refused("FAILED_PRECONDITION", "NOT_NOW"):
        hosted.act("AcceptDraw", 1)


def test_a_declined_offer_cannot_be_repeated_until_a_move_is_made(server):
    hosted = server.create()
    hosted.act("OfferDraw", 0)
    assert not hosted.act("DeclineDraw", 1).HasField("draw_offer")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "only once"):
        hosted.act("OfferDraw", 0)
    hosted.play("e4")
    hosted.act("OfferDraw", 0)
    assert result(hosted.act("OfferDraw", 1)) == ("agreement", [0, 0])


def test_backgammon_has_no_draws(server):
    with refused("FAILED_PRECONDITION", "NOT_NOW", "no draws"):
        server.create("backgammon").act("OfferDraw", 0)


def test_a_seat_may_resign_out_of_turn(server):
    hosted = server.create("checkers")
    assert result(hosted.act("Resign", 1)) == ("resignation", [1, -1])
    server.restart()
    assert hosted.legal_moves() == []
    with refused("FAILED_PRECONDITION", "GAME_OVER", "resignation"):
        hosted.act("MakeMove", 0, move="11-15")


def test_resigning_cannot_escape_a_gammon(server):
    hosted = server.create("backgammon", position=GAMMON_IS_CERTAIN)
    assert hosted.game.values_at_risk == [1, 2]
    with refused("FAILED_PRECONDITION", "RESIGNATION_TOO_LOW", value="2"):
        hosted.act("Resign", 1, value=1)
    assert result(hosted.act("Resign", 1)) == ("resignation", [2, -2])


def test_resigning_with_a_value_gives_up_one_game_of_a_match(server):
    hosted = server.create("backgammon", options={"match_length": "7"})
    assert hosted.act("Resign", 0, value=3).board.score.points == [0, 3]
    assert not hosted.is_over
    assert len(hosted.game.board.dice) == 2
    assert result(hosted.act("Resign", 1)) == ("resignation", [1, -1])
    assert pb.verify_dice(hosted.first.dice_secret_hash, hosted.game, hosted.events()) == 2


def test_a_match_cannot_be_aborted_once_points_are_scored(server):
    match = server.create("backgammon", options={"match_length": "5"})
    match.act("Resign", 0, value=3)
    with refused("FAILED_PRECONDITION", "NOT_NOW", "points have been scored"):
        match.act("AbortGame", 0)


def test_a_game_can_be_aborted_until_both_seats_have_moved(server):
    early, late = server.create(), server.create()
    early.play("e4")
    assert result(early.act("AbortGame", 1)) == ("aborted", [0, 0])
    late.play("e4", "e5")
    with refused("FAILED_PRECONDITION", "NOT_NOW", "too late"):
        late.act("AbortGame", 0)
