"""A remote batch as single-player episodes, for the Gymnasium and SB3 adapters."""

import numpy as np
from numpy.typing import ArrayLike

from boardhouse._errors import ArgumentError, StateError
from boardhouse._versus import Mask, Opponent, Transition, Versus
from boardhouse.grpc._batch import RemoteBatch

_MOST_UNPLAYED_GAMES = 1000


class RemoteVersus(Versus):
    """A named opponent plays on the server. A function plays here, through ordinary steps."""

    batch: RemoteBatch

    def close(self) -> None:
        self.batch.close()

    def _engage(self, opponent: Opponent) -> None:
        if isinstance(opponent, str):
            self.batch._set_opponent(opponent, self._seat_choice)
        elif callable(opponent):
            self.batch._set_opponent(None, self._seat_choice)
            super()._engage(opponent)
        else:
            raise ArgumentError(
                "the opponent in a remote batch is the name of one of the server's bots or a "
                f"function, not this {type(opponent).__name__}, which needs the games at hand"
            )

    def _round(self, actions: ArrayLike | None, rows: Mask | None) -> Transition:
        batch, first_seats = self.batch, self.seats.copy()
        step = batch.observe() if actions is None else batch.step(actions, rows)
        whole = Transition.of(step, first_seats)
        if batch._has_opponent:
            self.current, self.seats = step, step.seat.copy()
            return whole
        ended = step.terminated | step.truncated
        # A game in which the learner never acted is no episode.
        is_playing = ~ended & (actions is not None if rows is None else rows)
        games_ended = np.zeros(len(batch), int)
        while (waiting := step.seat != self._deal_seats(np.flatnonzero(ended))).any():
            step = batch.step(self._replies(waiting), waiting)
            ended = step.terminated | step.truncated
            whole.add(Transition.of(step, first_seats), ended & is_playing)
            is_playing &= ~ended
            games_ended += ended
            if games_ended.max() > _MOST_UNPLAYED_GAMES:
                raise StateError("the games keep ending before the learner's first turn")
        self.current = step
        return whole
