"""Retries, races and replicas."""

import uuid

from service_harness import KNIGHTS_OUT_AND_BACK, at_once, events_of, eventually, refused

from boardhouse import grpc as pb


def test_every_change_returns_its_first_result_on_another_replica_and_after_a_restart(replicas):
    first, second = replicas
    calls = []
    for setup, method, seat, fields in [
        ([], "MakeMove", 0, {"move": "e4"}),
        ([], "Resign", 0, {}),
        ([], "AbortGame", 1, {}),
        ([], "OfferDraw", 0, {}),
        (["offer"], "AcceptDraw", 1, {}),
        (["offer"], "DeclineDraw", 1, {}),
        (KNIGHTS_OUT_AND_BACK * 2, "ClaimDraw", 0, {}),
    ]:
        hosted = first.create(options={"draws": "claim"})
        for step in setup:
            hosted.act("OfferDraw", 0) if step == "offer" else hosted.play(step)
        version = hosted.game.version
        with refused("ABORTED", "STALE_VERSION", version=str(version)):
            hosted.act(method, seat, expected_version=version + 1, **fields)
        fields |= {"expected_version": version, "request_id": "once"}
        told = hosted.act(method, seat, **fields)
        assert hosted.through(second).act(method, seat, **fields) == told
        if not hosted.is_over:
            hosted.act("Resign", 1)
        calls.append((hosted, method, seat, fields, told, hosted.game))

    first.restart()
    for hosted, method, seat, fields, told, latest in calls:
        assert hosted.act(method, seat, **fields) == told
        assert hosted.read() == latest


def test_a_retry_is_not_played_again_although_it_would_be_legal(replicas):
    hosted = replicas[0].create()
    told = hosted.play("g1f3", request_id="first")
    hosted.play(*KNIGHTS_OUT_AND_BACK[1:])
    for replica in replicas:
        assert hosted.through(replica).play("g1f3", request_id="first") == told
    assert hosted.moves() == KNIGHTS_OUT_AND_BACK
    # Each seat has its own ids, so one cannot use up the other's.
    hosted.play("e4")
    assert hosted.play("e5", request_id="first").version == 6


def test_a_retried_creation_returns_the_same_game_dice_and_tokens(replicas):
    request = {"variant": "backgammon", "request_id": str(uuid.uuid4())}
    replies = at_once([lambda at=at: at.call("CreateGame", **request) for at in replicas * 4])
    replicas[0].restart()
    assert replies == [replicas[0].call("CreateGame", **request)] * 8
    assert len(replicas[1].call("ListGames").games) == 1
    with refused("INVALID_ARGUMENT", "REQUEST_ID_REUSED"):
        replicas[1].call("CreateGame", **request | {"variant": "chess"})


def test_of_racing_moves_exactly_one_wins(replicas):
    hosted = replicas[0].create("kalah", options={"seeds_per_pit": "6"})

    def attempt(replica, move):
        racer, version = hosted.through(replica), hosted.game.version
        return lambda: racer.play(move, expected_version=version)

    for version in range(1, 9):
        outcomes = at_once([attempt(at, move) for move in hosted.legal_moves() for at in replicas])
        assert [outcome for outcome in outcomes if outcome != "STALE_VERSION"] == [hosted.read()]
        assert hosted.game.version == version


def test_racing_copies_of_one_request_all_get_its_result(replicas):
    hosted = replicas[0].create()
    racers = [hosted.through(replica) for replica in replicas * 6]
    outcomes = at_once([lambda racer=racer: racer.play("e4", request_id="a") for racer in racers])
    assert outcomes == [hosted.read()] * 12
    assert hosted.game.version == 1


def test_a_change_shows_at_once_on_every_replica(replicas):
    here = replicas[0].create()
    there = here.through(replicas[1])
    watched = events_of(there.watch(after_version=0))
    for move in KNIGHTS_OUT_AND_BACK * 2:
        told = here.play(move)
        assert there.ask("ListLegalMoves").version == told.version
        assert there.read() == next(watched).game == told
        here, there = there, here
    assert told.outcome.reason == "repetition"


def test_a_deleted_game_is_gone_everywhere_and_the_retry_succeeds(replicas, database):
    hosted = replicas[0].create()
    there = hosted.through(replicas[1])
    there.play("e4")
    watch = there.watch()
    assert next(watch).snapshot.version == 1
    with refused("ABORTED", "STALE_VERSION"):
        hosted.ask("DeleteGame", expected_version=0)
    assert hosted.id in database.dump()
    hosted.ask("DeleteGame", expected_version=1, request_id="delete")

    assert [event.kind for event in events_of(watch)] == [pb.EVENT_KIND_DELETED]
    there.ask("DeleteGame", expected_version=1, request_id="delete")
    for attempt in [there.read, lambda: there.play("e5"), lambda: there.ask("DeleteGame")]:
        with refused("NOT_FOUND", "GAME_NOT_FOUND"):
            attempt()
    assert "e2e4" not in database.dump()


def test_a_bots_pending_move_survives_kill_9_and_is_played_once(start, database):
    def killed_while_thinking():
        server, before = start(), database.dump().count("moved")
        hosted = server.create("chess", players=[{"bot_level": 6}, {}])
        server.stop()
        return database.dump().count("moved") == before and hosted

    pending = eventually(killed_while_thinking)
    replicas = [start() for _ in range(2 if database.kind == "postgres" else 1)]
    eventually(lambda: pending.through(replicas[-1]).read().version > 0)
    for replica in replicas:
        assert [event.seat for event in pending.through(replica).events()[1:]] == [0]
