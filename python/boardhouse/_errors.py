"""The package's exceptions. A call that raises one has changed nothing."""

from collections.abc import Sequence


class Error(Exception):
    """The base of all of boardhouse's errors."""


class VariantError(Error, ValueError):
    """An unknown variant, or an unknown or bad option."""


class PositionError(Error, ValueError):
    """A malformed or impossible position."""


class IllegalMoveError(Error, ValueError):
    """A move or action that is unreadable, illegal or ambiguous.

    `rule` names the rule that a well-formed move breaks, such as "capture_is_compulsory".
    `candidates` lists the moves that an ambiguous one may mean.
    """

    def __init__(
        self, message: str, rule: str | None = None, candidates: Sequence[str] = ()
    ) -> None:
        super().__init__(message)
        self.rule = rule
        self.candidates = list(candidates)


class GameOverError(IllegalMoveError):
    """A move, or anything else that needs a running game, after the end."""


class ForfeitError(Error):
    """A program or a language model that plays as an agent has hung, died or given an illegal
    move. A function that plays in a match may raise it, and then loses that game."""


class EndpointError(Error):
    """A language model's endpoint is down, or has refused a request."""


class RecordError(Error, ValueError):
    """A game, or the rest of a file, that cannot be read.

    `file` and `line` say where, and `cause` why. If a move is at fault, `move_text` is that move
    as it is written, and `ply` its number, counting both sides' moves from 1.
    """

    def __init__(
        self,
        message: str,
        file: str = "",
        line: int = 0,
        ply: int | None = None,
        move_text: str | None = None,
        cause: str = "",
    ) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.ply = ply
        self.move_text = move_text
        self.cause = cause


class ArgumentError(Error, ValueError):
    """Any other bad value, such as a seat of 2 or the wrong number of actions."""


class StateError(Error):
    """A call that does not fit the moment, such as an undo before the first move."""


class LimitError(Error):
    """Work that would exceed a stated limit or budget."""


class RestoreError(Error, ValueError):
    """A pickle that is damaged, or comes from a later release."""
