"""Making moves hop by hop, and what a move tells of itself."""

import random
from itertools import pairwise

import pytest
from service_harness import refused

import boardhouse as bh
from boardhouse import grpc as pb

pytestmark = pytest.mark.parametrize("server", ["sqlite"], indirect=True)

KING_BESIDE_ITS_CASTLE = "4k3/8/8/8/8/8/8/R4K1R w KQ - 0 1"


class Position:
    """A position on which a client clicks."""

    def __init__(self, server, variant, position="", **fields):
        self.server, self.asked = server, {"variant": variant, "position": position, **fields}

    def after(self, *hops):
        return self.server.call("ListNextHops", hops=hops, **self.asked)

    def click(self, *cells):
        hops = [{"from_cell": a, "to_cell": b} for a, b in pairwise(cells)]
        return self.after(*hops)

    def reachable_moves(self, hops=(), seen=None):
        """Half-made moves that leave the same board and dice are followed only once."""
        seen, reply = set() if seen is None else seen, self.after(*hops)
        assert bool(reply.hops) != reply.HasField("move")
        if reply.HasField("move"):
            return [reply.move]
        if reply.board.dice and hops:
            if (board := reply.board.SerializeToString()) in seen:
                return []
            seen.add(board)
        return [move for hop in reply.hops for move in self.reachable_moves([*hops, hop], seen)]


def result_of(game, text):
    game.play(text)
    position = game.position
    game.undo()
    return position


def hastening(moves):
    """Those that bring the end nearer: captures, but not hits. A drop would end it too soon."""
    moves = [move for move in moves if move.text != "drop"]
    is_race = any(hop.die for move in moves for hop in move.path)
    return [move for move in moves if bool(move.captures) != is_race] or moves


def cells(hops):
    return [(hop.from_cell, hop.to_cell) for hop in hops]


@pytest.mark.parametrize("variant", bh.variants())
def test_hops_reach_exactly_the_legal_moves_throughout_a_game(server, variant):
    choices, game = random.Random(1), bh.Game(variant, dice="manual", seed=1)
    while not game.is_over:
        if game.needs_roll:
            game.roll(*choices.choice(list(game.possible_rolls())))
            continue
        reached = Position(server, variant, game.position).reachable_moves()
        legal = {result_of(game, text) for text in game.legal_moves()}
        assert {result_of(game, move.text) for move in reached} == legal, game.position
        game.play(choices.choice(hastening(reached)).text)


@pytest.mark.parametrize(
    ("variant", "position", "routes", "victims"),
    [
        ("draughts-international", "W:WK46:B37,19", ["46 32 14", "46 28 14"], {"37", "19"}),
        ("checkers", "B:W6,7,14,15:BK2", ["2 9 18 11 2", "2 11 18 9 2"], {"6", "7", "14", "15"}),
    ],
)
def test_a_capture_may_take_either_route(server, variant, position, routes, victims):
    for route in map(str.split, routes):
        move = Position(server, variant, position).click(*route).move
        assert move.text == "x".join(route)
        assert {victim for hop in move.path for victim in hop.captures} == victims
        assert [len(hop.captures) for hop in move.path] == [1] * len(victims)
        assert server.create(variant, position=position).play(move.text).version == 1


def test_dice_may_be_played_in_either_order(server):
    opening = Position(server, "backgammon", rolls=[{"dice": [2, 1]}])
    for halfway, dice in [("22", [2, 1]), ("23", [1, 2])]:
        assert opening.click("24", halfway).board.dice == dice[1:]
        move = opening.click("24", halfway, "21").move
        assert (move.text, [hop.die for hop in move.path]) == ("24/21", dice)


def test_castling_does_not_look_like_a_step_of_the_king(server):
    position = Position(server, "chess960", KING_BESIDE_ITS_CASTLE)
    step, castling = position.click("f1", "g1").move, position.click("f1", "h1").move
    assert (step.kind, cells(step.path)) == (pb.MOVE_KIND_UNSPECIFIED, [("f1", "g1")])
    assert castling.kind == pb.MOVE_KIND_CASTLING
    assert cells(castling.path) == [("f1", "g1"), ("h1", "f1")]


def test_a_promotion_must_name_its_piece(server):
    position = Position(server, "chess", "8/P6k/8/8/8/8/8/K7 w - - 0 1")
    with refused("INVALID_ARGUMENT", "AMBIGUOUS_MOVE", "a7a8n"):
        position.click("a7", "a8")
    assert position.after({"to_cell": "a8", "promotion": "knight"}).move.text == "a7a8n"


def test_a_huff_is_a_hop_without_a_target(server):
    position = Position(server, "draughts-playtive", "W:Wc3,g1:Bd4,b8")
    step = {"from_cell": "g1", "to_cell": "h2"}
    [huff] = position.after(step).hops
    assert (huff.kind, cells([huff]), huff.captures) == (pb.MOVE_KIND_HUFF, [("c3", "")], ["c3"])
    move = position.after(step, huff).move
    assert (move.text, move.kind) == ("g1-h2 huff c3", pb.MOVE_KIND_HUFF)


@pytest.mark.parametrize(
    ("position", "kind", "words"),
    [
        ("XGID=------E------------bbbbbbA:0:0:1:66:0:0:0:0:10", pb.MOVE_KIND_PASS, ["no move"]),
        (
            "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10",
            pb.MOVE_KIND_CUBE,
            ["roll", "double"],
        ),
    ],
)
def test_a_pass_or_a_cube_decision_is_a_hop_without_cells(server, position, kind, words):
    position = Position(server, "backgammon", position)
    hops = position.after().hops
    assert [(hop.text, hop.kind, hop.from_cell) for hop in hops] == [(w, kind, "") for w in words]
    assert [position.after(hop).move.kind for hop in hops] == [kind] * len(words)


@pytest.mark.parametrize(
    ("variant", "sown"),
    [
        ("kalah", "0/2 0/store 1/1 1/2 0/1 0/2"),
        # Oware passes over the stores and the emptied pit.
        ("oware", "0/2 1/1 1/2 0/2 1/1 1/2"),
    ],
)
def test_a_sowing_tells_where_each_seed_falls(server, variant, sown):
    move = Position(server, variant, "6,1/0/4,4/0 0").after({"from_cell": "0/1"}).move
    assert move.path[0].sown == sown.split()


def test_hops_that_no_move_has_are_refused(server):
    start = Position(server, "chess")
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", "e2 to e5", rule="piece_cannot_reach"):
        start.click("e2", "e5")
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", rule="no_such_hop"):
        start.click("e2", "e9")
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "whole"):
        start.after({"text": "e2e4"}, {"text": "e7e5"})
    with refused("FAILED_PRECONDITION", "NOT_NOW", "rolled"):
        Position(server, "backgammon").after()


TWO_CAPTURES = "W:W31,35:B27,17,30"
ON_THE_BAR = "XGID=-BBCBBB---------a---bb-bbA:1:1:1:62:0:0:0:0:10"
BLACK_TO_PLAY_65 = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:65:0:0:0:0:10"


@pytest.mark.parametrize(
    ("variant", "position", "cells", "rule"),
    [
        ("chess", "", "a1", "piece_has_no_move"),
        ("chess", "", "e7", "opponents_piece"),
        ("chess", "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "e2", "king_would_be_in_check"),
        ("crazyhouse", "", "0/knight", "not_in_pocket"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/4K3/P w - -", "0/pawn a8", "pawn_dropped_on_back_rank"),
        ("draughts-international", TWO_CAPTURES, "35", "must_capture_most_pieces"),
        ("draughts-international", TWO_CAPTURES, "31 26", "capture_is_compulsory"),
        ("draughts-international", TWO_CAPTURES, "31 11", "takes_several_hops"),
        ("draughts-international", "W:W32:B27,17,28,19,9", "32 21", "must_capture_most_pieces"),
        ("draughts-english", "B:W14:B9,12", "12", "capture_is_compulsory"),
        ("oware", "1,0,0,0,0,2/22/0,0,0,0,0,0/23 0", "0/1", "opponent_must_be_fed"),
        ("oware", "", "1/1", "not_own_pit"),
        ("kalah", "", "0/store", "not_own_pit"),
        ("backgammon", ON_THE_BAR, "6", "bar_must_be_entered_first"),
        ("backgammon", ON_THE_BAR, "0/bar 23", "point_is_blocked"),
        ("backgammon", BLACK_TO_PLAY_65, "1 6", "point_is_blocked"),
        ("backgammon", BLACK_TO_PLAY_65, "19 1/off", "all_checkers_must_be_home"),
    ],
)
def test_a_refused_hop_names_the_rule_against_it(server, variant, position, cells, rule):
    hop = dict(zip(["from_cell", "to_cell"], cells.split(), strict=False))
    with refused("FAILED_PRECONDITION", "ILLEGAL_MOVE", rule=rule):
        Position(server, variant, position).after(hop)


def test_a_hosted_game_tells_of_check_and_keeps_what_its_moves_did(server):
    hosted = server.create()
    assert hosted.play("e4", "Nf6", "e5", "d5", "exd6", "Nd5").board.check_cell == ""
    assert hosted.play("Bb5").board.check_cell == "e8"
    hosted.play("c6", "Nf3", "a6", "O-O")
    moves = [event.move for event in hosted.events()[1:]]
    assert moves[4].path[0].captures == ["d5"]
    assert [move.kind for move in moves[-2:]] == [pb.MOVE_KIND_UNSPECIFIED, pb.MOVE_KIND_CASTLING]


def test_a_board_has_pockets_checks_and_goals_and_a_drop_leaves_a_pocket(server):
    hosted = server.create("crazyhouse")
    pockets = hosted.play("e4", "d5", "exd5", "Nf6").board.pockets
    assert [(cell.name, cell.stack.count) for cell in pockets if cell.stack.count] == [
        ("0/pawn", 1)
    ]
    hosted.play("P@e4")
    drop = hosted.events()[-1].move
    assert (drop.kind, cells(drop.path)) == (pb.MOVE_KIND_DROP, [("0/pawn", "e4")])
    assert server.create("three-check").play("e4", "f5", "Qh5").board.checks == [1, 0]
    assert server.create("koth").play("e4").board.goal_cells == ["d4", "e4", "d5", "e5"]
