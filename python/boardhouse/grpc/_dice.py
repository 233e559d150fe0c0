"""Checking that a hosted game's dice were fixed before it began."""

import hashlib
import hmac
from collections.abc import Iterable, Iterator
from itertools import count, islice, takewhile

import boardhouse as bh
from boardhouse.grpc._generated import (
    EVENT_KIND_JOINED,
    EVENT_KIND_RESIGNED,
    EVENT_KIND_TAKEBACK_ACCEPTED,
    Event,
    Game,
)

FIRST_UNFAIR_BYTE = 252


class DiceError(bh.Error):
    """The dice of a hosted game cannot be shown to follow from its secret."""


def verify_dice(secret_hash: str, game: Game, events: Iterable[Event]) -> int:
    """Checks every roll of a finished game, and returns how many there were.

    `secret_hash` is the `dice_secret_hash` that you kept from the start of the game. `events` are
    all of them from version 0 on, as GetGame gives them with `include_events`. The game is played
    again here, so each roll is also shown to have been used. Raises `DiceError` otherwise. Rolls
    that came with the game's record are neither checked nor counted.
    """
    if not game.dice_secret:
        raise DiceError("the game shows no secret: it has no dice, or is not over")
    events = list(events)
    if [event.version for event in events] != list(range(game.version + 1)):
        raise DiceError(f"every event from version 0 to {game.version} is needed, in order")
    try:
        secret = bytes.fromhex(game.dice_secret)
        if hashlib.sha256(secret).digest() != bytes.fromhex(secret_hash):
            raise DiceError("the secret is not the one whose hash was shown at the start")
        return replay(game, events, secret)
    except ValueError as cause:
        raise DiceError(f"the game cannot be played again: {cause}") from cause


def replay(game: Game, events: list[Event], secret: bytes) -> int:
    local = bh.Game(
        game.variant, position=game.start_position, seed=0, dice="manual", **game.options
    )
    numbers = count()
    # Play begins with the last join, if there is no seat that nobody took.
    joins = [event.version for event in events if event.kind == EVENT_KIND_JOINED]
    is_full = not any(player.open for player in game.players)
    first_version = max(joins, default=0) if is_full else len(events)
    recorded = len(list(takewhile(lambda event: event.from_record, events)))
    for event in events:
        repeat(event, local)
        shown = [tuple(roll.dice) for roll in event.rolls]
        if event.version < recorded:
            for dice in shown:
                local.roll(*dice)
            continue
        # The server rolls nothing once it has ended the game.
        has_ended = event.version == game.version and not event.rolls
        due = []
        while local.needs_roll and event.version >= first_version and not has_ended:
            due.append(roll(local, faces(secret, next(numbers))))
        if due != shown:
            raise DiceError(f"version {event.version} shows {shown}, but the secret gives {due}")
        if event.position != local.position:
            raise DiceError(f"version {event.version} shows a position that its dice do not give")
    return next(numbers)


def repeat(event: Event, game: bh.Game) -> None:
    """Does in `game` what the event did before its rolls."""
    if event.HasField("move"):
        game.play(event.move.text)
    elif event.kind == EVENT_KIND_RESIGNED:
        game.resign(event.seat, event.value or None)
    elif event.kind == EVENT_KIND_TAKEBACK_ACCEPTED:
        for _ in range(len(game.moves) - event.move_count):
            game.undo()
            if game.needs_roll:
                raise DiceError(f"version {event.version} takes back a roll")


def faces(secret: bytes, number: int) -> Iterator[int]:
    """The endless faces from which roll `number` is taken."""
    for block in count():
        for byte in hmac.digest(secret, f"{number}:{block}".encode(), "sha256"):
            if byte < FIRST_UNFAIR_BYTE:
                yield byte % 6 + 1


def roll(game: bh.Game, faces: Iterator[int]) -> tuple[int, ...]:
    """Makes the first throw that the rules allow."""
    allowed = [sorted(dice) for dice in game.possible_rolls()]
    while True:
        dice = tuple(islice(faces, len(allowed[0])))
        if sorted(dice) in allowed:
            game.roll(*dice)
            return dice
