"""Players, their keys, and the one stream of all their games."""

import signal
from itertools import islice, takewhile

import pytest
from service_harness import CLOSED_OUT, FOOLS_MATE, at_once, refused, secret_id

from boardhouse import grpc as pb

API_KEY = "0123456789abcdef"


def new_player(server, name="Ann"):
    return server.call("CreatePlayer", name=name)


def game_of(server, first, second, variant="chess", **fields):
    hosted = server.create(variant, players=[first.player, second.player], **fields)
    assert hosted.tokens == ["", ""]
    hosted.tokens = [first.key, second.key]
    return hosted


def news(server, player, **fields):
    """A player's watch, without its heartbeats."""
    watch = server.call("WatchGames", player_key=player.key, **fields)
    return (message for message in watch if message.game_id)


def summary(message):
    return message.game_id, message.event.version, message.seat, len(message.legal_moves)


def test_a_key_acts_for_each_seat_that_its_player_holds_and_no_other(server):
    ann, kim = new_player(server), new_player(server, "Kim")
    for seated in [(ann, kim), (kim, ann)]:
        hosted = game_of(server, *seated)
        assert list(hosted.game.players) == [player.player for player in seated]
        with refused("FAILED_PRECONDITION", "NOT_YOUR_TURN"):
            hosted.act("MakeMove", 1, move="e4")
        assert hosted.play(*FOOLS_MATE).outcome.winner == 1
    with refused("PERMISSION_DENIED", "BAD_SEAT_TOKEN"):
        server.create().ask("Resign", seat_token=ann.key)
    with refused("PERMISSION_DENIED", "BAD_PLAYER_KEY"):
        hosted.ask("Resign", seat_token=ann.key + "0")
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "both seats"):
        game_of(server, ann, ann)
    with refused("NOT_FOUND", "PLAYER_NOT_FOUND"):
        server.create(players=[{"id": "0" * 40}, {}])


def test_one_stream_has_new_games_from_any_replica_and_the_moves_at_the_players_turn(replicas):
    first, second = replicas
    ann, kim = new_player(first), new_player(first, "Kim")
    old, finished = game_of(first, ann, kim), game_of(first, ann, kim)
    finished.act("Resign", 0)
    watch = second.call("WatchGames", player_key=ann.key)
    snapshot, heartbeat = next(watch), next(watch)
    assert (snapshot.game, len(snapshot.legal_moves), snapshot.cursor) == (old.game, 20, "")
    assert not snapshot.HasField("event")
    assert heartbeat.cursor
    assert not heartbeat.game_id

    watch = (message for message in watch if message.game_id)
    new = game_of(first, kim, ann, "kalah")
    assert summary(next(watch)) == (new.id, 0, 1, 0)
    game_of(first, kim, new_player(first))
    new.play("1")
    message = next(watch)
    assert (message.game, message.event.move.text) == (new.game, "1")
    assert [move.text for move in message.legal_moves] == new.legal_moves()
    invited = first.create(players=[{"open": True}, {}])
    joined = invited.join(0, player_key=ann.key)
    assert (joined.seat_token, joined.game.players[0]) == ("", ann.player)
    assert summary(next(watch)) == (invited.id, 1, 0, 20)
    old.ask("DeleteGame")
    message = next(watch)
    assert (message.game_id, message.event.kind) == (old.id, pb.EVENT_KIND_DELETED)


def test_a_watch_resumes_from_any_cursor_and_lists_moves_only_where_they_are_still_due(start):
    server = start()
    ann, kim = new_player(server), new_player(server, "Kim")
    # More events than a watch reads at a time.
    games = [game_of(server, ann, kim, record="1. e4 e5 2. Nf3 Nc6 *") for _ in range(12)]
    games[0].play("Bb5")
    server.restart()
    seen = list(islice(news(server, ann, cursor="0"), 6 * 12 + 1))
    expected = [(hosted.id, version) for hosted in games for version in range(6)]
    assert [summary(message)[:2] for message in seen] == [*expected, (games[0].id, 6)]
    due = [summary(message)[:2] for message in seen if message.legal_moves]
    assert due == [(hosted.id, 5) for hosted in games[1:]]
    for index in [0, 40, len(seen) - 2]:
        assert next(news(server, ann, cursor=seen[index].cursor)).cursor == seen[index + 1].cursor
    for cursor in ["-1", "x", "9999"]:
        with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "cursor"):
            next(news(server, ann, cursor=cursor))


def test_no_event_is_skipped_while_replicas_commit_at_once(replicas):
    ann, kim = new_player(replicas[0]), new_player(replicas[0], "Kim")
    watch = news(replicas[0], ann, cursor="0")

    def play(number):
        seated = (ann, kim) if number % 4 < 2 else (kim, ann)
        return game_of(replicas[number % 2], *seated).play(*FOOLS_MATE).id

    ids = at_once([lambda number=number: play(number) for number in range(12)])
    seen = [summary(message)[:2] for message in islice(watch, 5 * len(ids))]
    in_order = sorted(seen, key=lambda event: ids.index(event[0]))
    assert in_order == [(game_id, version) for game_id in ids for version in range(5)]


@pytest.mark.parametrize("database", ["postgres"], indirect=True)
def test_a_players_watch_catches_up_when_notifications_are_lost(replicas, database):
    writer, reader = replicas
    ann = new_player(writer)
    watch = reader.call("WatchGames", player_key=ann.key)
    next(watch)
    reader.process.send_signal(signal.SIGSTOP)
    database.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query ~ '^LISTEN'")
    hosted = writer.create(players=[ann.player, {}])
    reader.process.send_signal(signal.SIGCONT)
    assert next(message.game_id for message in watch if message.game_id) == hosted.id


def test_a_player_is_not_asked_for_a_pass_that_the_server_makes(server):
    ann, kim = new_player(server), new_player(server, "Kim")
    watch = news(server, ann, cursor="0")
    game_of(server, ann, kim, "backgammon", position=CLOSED_OUT, auto_pass=True)
    created, passed = islice(watch, 2)
    assert (created.game.seat, list(created.legal_moves), passed.event.automatic) == (0, [], True)


def test_a_replaced_key_stops_working_and_watching_at_once(replicas, database):
    first, second = replicas
    creation, replacement = secret_id(), secret_id()
    ann = first.call("CreatePlayer", name="Ann", request_id=creation)
    hosted = game_of(first, ann, new_player(first))
    hosted.play("e4", "e5")
    watch = first.call("WatchGames", player_key=ann.key)
    list(takewhile(lambda message: message.game_id, watch))

    lost = second.call("ReplacePlayerKey", player_id=ann.player.id, request_id=replacement)
    with refused("PERMISSION_DENIED", "BAD_PLAYER_KEY"):
        hosted.play("d4")
    with refused("PERMISSION_DENIED", "BAD_PLAYER_KEY"):
        list(watch)
    latest = second.call("ReplacePlayerKey", player_id=ann.player.id)
    # Late retries get their first answers, and bring no key back.
    assert first.call("CreatePlayer", name="Ann", request_id=creation) == ann
    assert first.call("ReplacePlayerKey", player_id=ann.player.id, request_id=replacement) == lost
    for key in [ann.key, lost.key]:
        with refused("PERMISSION_DENIED", "BAD_PLAYER_KEY"):
            hosted.ask("Resign", seat_token=key)
    assert hosted.ask("MakeMove", seat_token=latest.key, move="d4").game.move_count == 3
    with refused("INVALID_ARGUMENT", "REQUEST_ID_REUSED"):
        first.call("CreatePlayer", name="Kim", request_id=creation)
    assert latest.key.removeprefix("player-") not in database.dump() + second.log.read_text()


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_what_only_the_operator_may_do(start):
    server = start("--allow-anonymous", f"--api-key={API_KEY}")
    ann, kim = new_player(server), new_player(server, "Kim")
    hosted = server.create(players=[ann.player, {"open": True}], player_key=ann.key)
    with refused("INVALID_ARGUMENT", "BAD_ARGUMENT", "both seats"):
        hosted.join(1, player_key=ann.key)
    hosted.join(1)
    for method, fields in [
        ("CreateGame", {"variant": "kalah", "players": [ann.player, {}]}),
        ("CreateGame", {"variant": "kalah", "players": [ann.player, {}], "player_key": kim.key}),
        ("CreateGame", {"variant": "kalah", "players": [{"bot_level": 1}] * 2}),
        ("ReplacePlayerKey", {"player_id": kim.player.id}),
        ("ReplaceSeatToken", {"game_id": hosted.id, "seat": 1}),
        ("AdjudicateGame", {"game_id": hosted.id, "draw": True}),
    ]:
        with refused("PERMISSION_DENIED", "OPERATOR_ONLY"):
            server.call(method, **fields)
        server.call(method, key=API_KEY, **fields)
