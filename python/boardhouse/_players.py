"""Other people's functions, as the players of matches and environments."""

import asyncio
import inspect
import operator
import os
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import Future, wait
from functools import cache, partial
from typing import Any, Protocol, SupportsIndex, TypeAlias

from boardhouse._errors import ForfeitError, IllegalMoveError
from boardhouse._native import Agent, Game, agent, check_interrupt, move_text
from boardhouse._policies import Policy, PolicyPlayer, is_policy, parameters
from boardhouse._search import Search

_Answer: TypeAlias = str | SupportsIndex
_POLL_SECONDS = 0.05
# Of all waiting threads together. Each poll takes the GIL, so more would starve the event loop.
_MOST_POLLS_A_SECOND = 2000


class _Chooser(Protocol):
    def choose(self, game: Game, /) -> _Answer | Awaitable[_Answer]: ...


Player: TypeAlias = str | _Chooser | Callable[..., _Answer | Awaitable[_Answer]] | Policy


class FunctionPlayer:
    """Asks a function of a game, which may be `async`, for whole moves."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._wants_feedback = _wants_feedback(function)
        self.is_async = any(map(inspect.iscoroutinefunction, (function, type(function).__call__)))

    def answer(self, game: Game, feedback: str | None = None) -> str | list[int]:
        """Its text, or else actions until they make up a move. Those change `game`."""
        told = {"feedback": feedback} if self._wants_feedback else {}
        actions: list[int] = []
        while not actions or game.is_mid_move:
            chosen = self._function(game.copy(), **told)
            if hasattr(chosen, "__await__"):
                chosen = _result_of(chosen)
            if isinstance(chosen, str):
                return actions + game.move_to_actions(chosen) if actions else chosen
            if not hasattr(chosen, "__index__"):
                raise TypeError(
                    f"a player must return a move or an action, not {type(chosen).__name__}"
                )
            actions.append(operator.index(chosen))
            game.step(actions[-1])
        return actions

    def choose(self, game: Game) -> str:
        """A legal move. Outside a match, to resign is to forfeit."""
        chosen = self.answer(game.copy())
        if isinstance(chosen, str):
            if chosen.strip().lower() == "resign":
                raise ForfeitError("the player has resigned")
            return game.read_reply(chosen)
        return move_text(game, chosen)


class BatchedPlayer:
    """A player that likes many games at once."""

    def __init__(self, choose_each: Callable[[list[Any]], list[str]]) -> None:
        self.choose_each = choose_each
        self._lock = threading.Lock()

    def choose(self, game: Game) -> str:
        """It may be called from several threads."""
        with self._lock:
            return self.choose_each([game])[0]


Prepared: TypeAlias = Agent | FunctionPlayer | BatchedPlayer


def prepare(player: Any, *, batches_search: bool = True) -> Prepared:
    if isinstance(player, str):
        return agent(player)
    if isinstance(player, Agent):
        return player
    if type(player) is Search and batches_search:
        return BatchedPlayer(player._choose_each)
    if is_policy(player) and not _wants_feedback(player):
        return BatchedPlayer(PolicyPlayer(player).choose_each)
    choose = getattr(player, "choose", player)
    if not callable(choose):
        raise TypeError(
            f"a player is an agent, its name, a Search or a function, not {type(player).__name__}"
        )
    return FunctionPlayer(choose)


def for_matches(
    players: Sequence[Prepared], concurrency: int | None, is_strict: bool
) -> tuple[list[Any], int | None]:
    """The players as `Matches` takes them, and the concurrency. A plain function need not be safe
    for threads, so it is called on several only if that was asked for."""
    is_concurrent = concurrency not in (None, 1)

    def native(player: Prepared) -> Any:
        if isinstance(player, BatchedPlayer) and not is_concurrent:
            return (player.choose_each,)
        if isinstance(player, BatchedPlayer):
            player = FunctionPlayer(player.choose)
        return player if isinstance(player, Agent) else partial(_judged, player, is_strict)

    is_plain = any(isinstance(it, FunctionPlayer) and not it.is_async for it in players)
    return list(map(native, players)), 1 if concurrency is None and is_plain else concurrency


def _judged(player: FunctionPlayer, is_strict: bool, game: Game, feedback: str | None) -> object:
    """Errors that the referee rules on are returned to it. Any other stops the match."""
    try:
        return player.answer(game, feedback)
    except (ForfeitError, IllegalMoveError) as error:
        if is_strict and isinstance(error, IllegalMoveError):
            raise
        return error


def _wants_feedback(function: Callable[..., Any]) -> bool:
    return any(it.name == "feedback" for it in parameters(function))


def _result_of(awaitable: Awaitable[Any]) -> Any:
    async def awaited() -> Any:
        return await awaitable

    with _starting_loop:
        loop = _event_loop(os.getpid())
    future = asyncio.run_coroutine_threadsafe(awaited(), loop)
    try:
        _pending.add(future)
        while not wait([future], max(_POLL_SECONDS, len(_pending) / _MOST_POLLS_A_SECOND)).done:
            check_interrupt()
        return future.result()
    finally:
        future.cancel()
        _pending.discard(future)


_starting_loop = threading.Lock()
_pending: set[Future[Any]] = set()


@cache
def _event_loop(process: int) -> asyncio.AbstractEventLoop:
    """The caller's loop, as in Jupyter, is blocked during a match, so functions run on this one.
    It outlives the match, because clients and semaphores stay bound to the loop that first used
    them. A forked process starts its own."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="boardhouse-async", daemon=True).start()
    return loop
