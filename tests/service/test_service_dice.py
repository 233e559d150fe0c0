"""Dice that players can verify."""

import hashlib
import hmac
import random

import pytest

from boardhouse import grpc as pb


@pytest.fixture
def finished(server):
    hosted, choices = server.create("backgammon", options={"cube": "false"}), random.Random(0)
    for _ in range(12):
        hosted.play_at_random(choices)
        assert hosted.game.dice_secret == ""
    hosted.act("Resign", 0)
    return hosted


def test_the_rolls_follow_the_published_derivation(finished):
    secret = bytes.fromhex(finished.game.dice_secret)
    assert hashlib.sha256(secret).hexdigest() == finished.first.dice_secret_hash
    rolls = [tuple(roll.dice) for event in finished.events() for roll in event.rolls]
    assert len(rolls) == 13
    for number, roll in enumerate(rolls):
        block = hmac.digest(secret, b"%d:0" % number, "sha256")
        faces = [byte % 6 + 1 for byte in block if byte < 252]
        throws = zip(faces[::2], faces[1::2], strict=False)
        assert roll == next((a, b) for a, b in throws if number > 0 or a != b)


def test_the_checker_passes_an_honest_game_and_catches_each_kind_of_cheating(finished):
    promise, game = finished.first.dice_secret_hash, finished.game
    assert pb.verify_dice(promise, game, finished.events()) == 13

    events = finished.events()
    events[5].rolls[0].dice[0] = events[5].rolls[0].dice[0] % 6 + 1
    with pytest.raises(pb.DiceError, match="version 5 shows"):
        pb.verify_dice(promise, game, events)
    events = finished.events()
    events[5].position = events[4].position
    with pytest.raises(pb.DiceError, match="version 5 shows a position"):
        pb.verify_dice(promise, game, events)
    with pytest.raises(pb.DiceError, match="every event"):
        pb.verify_dice(promise, game, finished.events()[:-1])
    with pytest.raises(pb.DiceError, match="not the one"):
        pb.verify_dice("00" * 32, game, finished.events())
    with pytest.raises(pb.DiceError, match="not over"):
        pb.verify_dice(promise, finished.first, finished.events()[:1])


def test_each_game_has_its_own_secret_and_never_opens_with_a_double(server):
    games = [server.create("backgammon").game for _ in range(40)]
    assert len({game.dice_secret_hash for game in games}) == 40
    assert all(len(set(game.board.dice)) == 2 for game in games)
    assert {game.seat for game in games} == {0, 1}
    assert server.create("chess").game.dice_secret_hash == ""
