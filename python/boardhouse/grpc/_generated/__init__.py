"""Written by proto/generate_python.py. Do not edit."""

from .environment_service_pb2 import RunRequest
from .environment_service_pb2 import RunResponse
from .environment_service_pb2 import StartBatch
from .environment_service_pb2 import Opponent
from .environment_service_pb2 import StepBatch
from .environment_service_pb2 import ResetBatch
from .environment_service_pb2 import ObserveBatch
from .environment_service_pb2 import SetOpponent
from .environment_service_pb2 import ObserveMoves
from .environment_service_pb2 import PlayListed
from .environment_service_pb2 import GetRowGame
from .environment_service_pb2 import Array
from .environment_service_pb2 import BatchSpec
from .environment_service_pb2 import BatchStep
from .environment_service_pb2 import LegalActions
from .environment_service_pb2 import Endings
from .environment_service_pb2 import MoveObservations
from .environment_service_pb2 import RowGame
from .environment_service_pb2 import Refusal
from .environment_service_pb2 import MaskFormat
from .environment_service_pb2 import MASK_FORMAT_UNSPECIFIED
from .environment_service_pb2 import MASK_FORMAT_LISTS
from .environment_service_pb2 import ElementType
from .environment_service_pb2 import ELEMENT_TYPE_UNSPECIFIED
from .environment_service_pb2 import ELEMENT_TYPE_BOOL
from .environment_service_pb2 import ELEMENT_TYPE_UINT8
from .environment_service_pb2 import ELEMENT_TYPE_INT8
from .environment_service_pb2 import ELEMENT_TYPE_UINT16
from .environment_service_pb2 import ELEMENT_TYPE_INT32
from .environment_service_pb2 import ELEMENT_TYPE_INT64
from .environment_service_pb2 import ELEMENT_TYPE_FLOAT32
from .environment_service_pb2_grpc import EnvironmentServiceStub
from .rules_pb2 import Board
from .rules_pb2 import Cell
from .rules_pb2 import Stack
from .rules_pb2 import Cube
from .rules_pb2 import Score
from .rules_pb2 import Move
from .rules_pb2 import Hop
from .rules_pb2 import Roll
from .rules_pb2 import Outcome
from .rules_pb2 import Layout
from .rules_pb2 import LAYOUT_UNSPECIFIED
from .rules_pb2 import LAYOUT_SQUARES
from .rules_pb2 import LAYOUT_PITS
from .rules_pb2 import LAYOUT_POINTS
from .rules_pb2 import Colour
from .rules_pb2 import COLOUR_UNSPECIFIED
from .rules_pb2 import COLOUR_LIGHT
from .rules_pb2 import COLOUR_DARK
from .rules_pb2 import CellKind
from .rules_pb2 import CELL_KIND_UNSPECIFIED
from .rules_pb2 import CELL_KIND_LIGHT_SQUARE
from .rules_pb2 import CELL_KIND_DARK_SQUARE
from .rules_pb2 import CELL_KIND_PIT
from .rules_pb2 import CELL_KIND_STORE
from .rules_pb2 import CELL_KIND_POINT
from .rules_pb2 import CELL_KIND_BAR
from .rules_pb2 import CELL_KIND_OFF
from .rules_pb2 import CELL_KIND_POCKET
from .rules_pb2 import MoveKind
from .rules_pb2 import MOVE_KIND_UNSPECIFIED
from .rules_pb2 import MOVE_KIND_CASTLING
from .rules_pb2 import MOVE_KIND_HUFF
from .rules_pb2 import MOVE_KIND_PASS
from .rules_pb2 import MOVE_KIND_CUBE
from .rules_pb2 import MOVE_KIND_DROP
from .rules_pb2 import MOVE_KIND_EXPLOSION
from .game_pb2 import Game
from .game_pb2 import FinishedGame
from .game_pb2 import Player
from .game_pb2 import TimeControl
from .game_pb2 import Clock
from .game_pb2 import Event
from .game_pb2 import EventKind
from .game_pb2 import EVENT_KIND_UNSPECIFIED
from .game_pb2 import EVENT_KIND_CREATED
from .game_pb2 import EVENT_KIND_MOVED
from .game_pb2 import EVENT_KIND_RESIGNED
from .game_pb2 import EVENT_KIND_DRAW_OFFERED
from .game_pb2 import EVENT_KIND_DRAW_ACCEPTED
from .game_pb2 import EVENT_KIND_DRAW_DECLINED
from .game_pb2 import EVENT_KIND_DRAW_CLAIMED
from .game_pb2 import EVENT_KIND_ABORTED
from .game_pb2 import EVENT_KIND_TIMED_OUT
from .game_pb2 import EVENT_KIND_EXPIRED
from .game_pb2 import EVENT_KIND_DELETED
from .game_pb2 import EVENT_KIND_JOINED
from .game_pb2 import EVENT_KIND_TAKEBACK_OFFERED
from .game_pb2 import EVENT_KIND_TAKEBACK_ACCEPTED
from .game_pb2 import EVENT_KIND_TAKEBACK_DECLINED
from .game_pb2 import EVENT_KIND_RESUMED
from .game_pb2 import EVENT_KIND_ADJUDICATED
from .game_pb2 import EVENT_KIND_TOKEN_REPLACED
from .game_service_pb2 import CreateGameRequest
from .game_service_pb2 import CreateGameResponse
from .game_service_pb2 import JoinGameRequest
from .game_service_pb2 import JoinGameResponse
from .game_service_pb2 import GetGameRequest
from .game_service_pb2 import GetGameResponse
from .game_service_pb2 import ListGamesRequest
from .game_service_pb2 import ListGamesResponse
from .game_service_pb2 import ListLegalMovesRequest
from .game_service_pb2 import ListLegalMovesResponse
from .game_service_pb2 import WatchGameRequest
from .game_service_pb2 import WatchGameResponse
from .game_service_pb2 import Heartbeat
from .game_service_pb2 import MakeMoveRequest
from .game_service_pb2 import MakeMoveResponse
from .game_service_pb2 import ResignRequest
from .game_service_pb2 import ResignResponse
from .game_service_pb2 import OfferDrawRequest
from .game_service_pb2 import OfferDrawResponse
from .game_service_pb2 import AcceptDrawRequest
from .game_service_pb2 import AcceptDrawResponse
from .game_service_pb2 import DeclineDrawRequest
from .game_service_pb2 import DeclineDrawResponse
from .game_service_pb2 import ClaimDrawRequest
from .game_service_pb2 import ClaimDrawResponse
from .game_service_pb2 import OfferTakebackRequest
from .game_service_pb2 import OfferTakebackResponse
from .game_service_pb2 import AcceptTakebackRequest
from .game_service_pb2 import AcceptTakebackResponse
from .game_service_pb2 import DeclineTakebackRequest
from .game_service_pb2 import DeclineTakebackResponse
from .game_service_pb2 import AbortGameRequest
from .game_service_pb2 import AbortGameResponse
from .game_service_pb2 import ExportGameRequest
from .game_service_pb2 import ExportGameResponse
from .game_service_pb2 import DeleteGameRequest
from .game_service_pb2 import DeleteGameResponse
from .game_service_pb2 import AdjudicateGameRequest
from .game_service_pb2 import AdjudicateGameResponse
from .game_service_pb2 import ReplaceSeatTokenRequest
from .game_service_pb2 import ReplaceSeatTokenResponse
from .game_service_pb2 import CreatePlayerRequest
from .game_service_pb2 import CreatePlayerResponse
from .game_service_pb2 import ReplacePlayerKeyRequest
from .game_service_pb2 import ReplacePlayerKeyResponse
from .game_service_pb2 import WatchGamesRequest
from .game_service_pb2 import WatchGamesResponse
from .game_service_pb2_grpc import GameServiceStub
from .rules_service_pb2 import ListVariantsRequest
from .rules_service_pb2 import ListVariantsResponse
from .rules_service_pb2 import Variant
from .rules_service_pb2 import VariantOption
from .rules_service_pb2 import InspectPositionRequest
from .rules_service_pb2 import InspectPositionResponse
from .rules_service_pb2 import Step
from .rules_service_pb2 import PossibleRoll
from .rules_service_pb2 import SuggestMoveRequest
from .rules_service_pb2 import SuggestMoveResponse
from .rules_service_pb2 import ListNextHopsRequest
from .rules_service_pb2 import ListNextHopsResponse
from .rules_service_pb2 import ListBotsRequest
from .rules_service_pb2 import ListBotsResponse
from .rules_service_pb2 import Bot
from .rules_service_pb2 import AnalysePositionRequest
from .rules_service_pb2 import AnalysePositionResponse
from .rules_service_pb2 import Judgement
from .rules_service_pb2 import Line
from .rules_service_pb2 import ReadRecordRequest
from .rules_service_pb2 import ReadRecordResponse
from .rules_service_pb2 import Variation
from .rules_service_pb2 import ListRecordsRequest
from .rules_service_pb2 import ListRecordsResponse
from .rules_service_pb2 import RecordSummary
from .rules_service_pb2_grpc import RulesServiceStub

__all__ = [
    "AbortGameRequest",
    "AbortGameResponse",
    "AcceptDrawRequest",
    "AcceptDrawResponse",
    "AcceptTakebackRequest",
    "AcceptTakebackResponse",
    "AdjudicateGameRequest",
    "AdjudicateGameResponse",
    "AnalysePositionRequest",
    "AnalysePositionResponse",
    "Array",
    "BatchSpec",
    "BatchStep",
    "Board",
    "Bot",
    "CELL_KIND_BAR",
    "CELL_KIND_DARK_SQUARE",
    "CELL_KIND_LIGHT_SQUARE",
    "CELL_KIND_OFF",
    "CELL_KIND_PIT",
    "CELL_KIND_POCKET",
    "CELL_KIND_POINT",
    "CELL_KIND_STORE",
    "CELL_KIND_UNSPECIFIED",
    "COLOUR_DARK",
    "COLOUR_LIGHT",
    "COLOUR_UNSPECIFIED",
    "Cell",
    "CellKind",
    "ClaimDrawRequest",
    "ClaimDrawResponse",
    "Clock",
    "Colour",
    "CreateGameRequest",
    "CreateGameResponse",
    "CreatePlayerRequest",
    "CreatePlayerResponse",
    "Cube",
    "DeclineDrawRequest",
    "DeclineDrawResponse",
    "DeclineTakebackRequest",
    "DeclineTakebackResponse",
    "DeleteGameRequest",
    "DeleteGameResponse",
    "ELEMENT_TYPE_BOOL",
    "ELEMENT_TYPE_FLOAT32",
    "ELEMENT_TYPE_INT32",
    "ELEMENT_TYPE_INT64",
    "ELEMENT_TYPE_INT8",
    "ELEMENT_TYPE_UINT16",
    "ELEMENT_TYPE_UINT8",
    "ELEMENT_TYPE_UNSPECIFIED",
    "EVENT_KIND_ABORTED",
    "EVENT_KIND_ADJUDICATED",
    "EVENT_KIND_CREATED",
    "EVENT_KIND_DELETED",
    "EVENT_KIND_DRAW_ACCEPTED",
    "EVENT_KIND_DRAW_CLAIMED",
    "EVENT_KIND_DRAW_DECLINED",
    "EVENT_KIND_DRAW_OFFERED",
    "EVENT_KIND_EXPIRED",
    "EVENT_KIND_JOINED",
    "EVENT_KIND_MOVED",
    "EVENT_KIND_RESIGNED",
    "EVENT_KIND_RESUMED",
    "EVENT_KIND_TAKEBACK_ACCEPTED",
    "EVENT_KIND_TAKEBACK_DECLINED",
    "EVENT_KIND_TAKEBACK_OFFERED",
    "EVENT_KIND_TIMED_OUT",
    "EVENT_KIND_TOKEN_REPLACED",
    "EVENT_KIND_UNSPECIFIED",
    "ElementType",
    "Endings",
    "EnvironmentServiceStub",
    "Event",
    "EventKind",
    "ExportGameRequest",
    "ExportGameResponse",
    "FinishedGame",
    "Game",
    "GameServiceStub",
    "GetGameRequest",
    "GetGameResponse",
    "GetRowGame",
    "Heartbeat",
    "Hop",
    "InspectPositionRequest",
    "InspectPositionResponse",
    "JoinGameRequest",
    "JoinGameResponse",
    "Judgement",
    "LAYOUT_PITS",
    "LAYOUT_POINTS",
    "LAYOUT_SQUARES",
    "LAYOUT_UNSPECIFIED",
    "Layout",
    "LegalActions",
    "Line",
    "ListBotsRequest",
    "ListBotsResponse",
    "ListGamesRequest",
    "ListGamesResponse",
    "ListLegalMovesRequest",
    "ListLegalMovesResponse",
    "ListNextHopsRequest",
    "ListNextHopsResponse",
    "ListRecordsRequest",
    "ListRecordsResponse",
    "ListVariantsRequest",
    "ListVariantsResponse",
    "MASK_FORMAT_LISTS",
    "MASK_FORMAT_UNSPECIFIED",
    "MOVE_KIND_CASTLING",
    "MOVE_KIND_CUBE",
    "MOVE_KIND_DROP",
    "MOVE_KIND_EXPLOSION",
    "MOVE_KIND_HUFF",
    "MOVE_KIND_PASS",
    "MOVE_KIND_UNSPECIFIED",
    "MakeMoveRequest",
    "MakeMoveResponse",
    "MaskFormat",
    "Move",
    "MoveKind",
    "MoveObservations",
    "ObserveBatch",
    "ObserveMoves",
    "OfferDrawRequest",
    "OfferDrawResponse",
    "OfferTakebackRequest",
    "OfferTakebackResponse",
    "Opponent",
    "Outcome",
    "PlayListed",
    "Player",
    "PossibleRoll",
    "ReadRecordRequest",
    "ReadRecordResponse",
    "RecordSummary",
    "Refusal",
    "ReplacePlayerKeyRequest",
    "ReplacePlayerKeyResponse",
    "ReplaceSeatTokenRequest",
    "ReplaceSeatTokenResponse",
    "ResetBatch",
    "ResignRequest",
    "ResignResponse",
    "Roll",
    "RowGame",
    "RulesServiceStub",
    "RunRequest",
    "RunResponse",
    "Score",
    "SetOpponent",
    "Stack",
    "StartBatch",
    "Step",
    "StepBatch",
    "SuggestMoveRequest",
    "SuggestMoveResponse",
    "TimeControl",
    "Variant",
    "VariantOption",
    "Variation",
    "WatchGameRequest",
    "WatchGameResponse",
    "WatchGamesRequest",
    "WatchGamesResponse",
]
