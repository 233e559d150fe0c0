"""Other people's files: each game is read, or refused for a reason that is listed here."""

import io
import re

import pytest
from chess.variant import CrazyhouseBoard
from record_texts import essence, one

import boardhouse as bh

UNCROWNED = "has an uncrowned man on"
TWO_RESULTS = "the Result tag is"

# By file and line. Each cause has been held against the file, and illegal chess moves against
# python-chess too.
REFUSALS = {
    ("black2move.pgn", 4): 'illegal move "0-0-0"',  # The queen is still on d8.
    ("corrupted.pgn", 57): 'cannot read the move "Kx"',  # The file breaks off.
    ("no_moves_but_game_termination_2.pgn", 1): TWO_RESULTS,
    ("nested-comment.pgn", 2): "comments do not nest",
    ("festivalFigueira.pgn", 46): 'illegal move "Re1"',  # It ignores a check.
    ("fromPositionEmptyFen.pgn", 17): 'in a variation, illegal move "h3"',  # Its pawn is there.
    ("invalidVariant.pgn", 1): '"starwars" is not supported',
    ("unclosedQuote.pgn", 2): TWO_RESULTS,
    ("40Camp.DamaInternazionaleAssoluto.pdn", 2): TWO_RESULTS,
    ("Cat.C1.pdn", 611): 'illegal move "36x27"',  # A stray move after the last game.
    ("abatsiev.pdn", 595): 'cannot read the move "-"',  # Dashes stand for lost moves.
    ("nested_comment.pdn", 1): "comments do not nest",
    ("Campionato Assoluto 2005.pdn", 753): 'ambiguous move "3x26"',  # No later move settles it.
    ("beginner.pdn", 73): UNCROWNED,
    ("bridges.pdn", 118): 'cannot read "W::."',
    ("candidate95.pdn", 139): TWO_RESULTS,
    ("fen.pdn", 1): "side to move",
    ("goulds.pdn", 831): UNCROWNED,
    **{("lpc.pdn", line): UNCROWNED for line in (281, 497, 513, 577)},
}

# The variants of the files that have no GameType. The rest are international.
UNTAGGED = {
    "draughts-russian": "ussr1947|abatsiev|alphanumeric",
    "draughts-czech": "mrcd|mrdrcd",
    "draughts-italian": "Campionato",
    "draughts-english": "OCA|Principles|Tricks|beginner|borderclassics|bridges|gem|goulds|lpc",
}


def variant_of(path):
    if not path.parent.name.startswith("pdn-standard"):
        return None
    named = (variant for variant, names in UNTAGGED.items() if re.match(names, path.name))
    return next(named, "draughts-international")


def text_of(path):
    return path.read_text(encoding="utf-8", errors="replace").replace("\ufeff", "")


@pytest.fixture(scope="module")
def readings(corpus):
    """For each file of games, its records and errors in order."""
    patterns = ("chess/*/*.pgn", "draughts/*/*.pdn", "backgammon/*/*.mat")
    patterns += ("backgammon/xg-exports/*", "backgammon/online-matches/*", "chess/*/*.epd")
    found = {path: [] for pattern in patterns for path in sorted(corpus.glob(pattern))}
    for path, items in found.items():
        for record in bh.read_records(path, variant_of(path), items.append):
            items.append(record)
    return found


def records_of(items):
    return [item for item in items if isinstance(item, bh.Record)]


def test_only_the_listed_games_are_refused(readings):
    causes = {
        (path.name, item.line): item.cause
        for path, items in readings.items()
        for item in items
        if isinstance(item, bh.RecordError)
    }
    assert causes.keys() == REFUSALS.keys()
    for place, cause in causes.items():
        assert REFUSALS[place] in cause


def test_no_game_is_lost_or_split(readings):
    for path, items in readings.items():
        games = len(re.findall(r'\[(?:White|P1|Bianco) +"', text_of(path)))
        stray = path.name == "Cat.C1.pdn"
        assert len(items) == games + stray or (games == 0 and items), path


def test_every_other_file_is_refused_as_holding_no_game(corpus, readings):
    others = [path for path in corpus.rglob("*") if path.is_file() and path not in readings]
    assert others
    for path in others:
        errors = []
        assert list(bh.read_records(path, on_error=errors.append)) == []
        assert ["has none" in error.cause for error in errors] == [True], path


def test_an_inferred_variant_is_never_the_wrong_one(readings):
    for path in filter(variant_of, readings):
        inferred = {record.spec.variant for record in bh.read_records(path, on_error=id)}
        assert inferred <= {variant_of(path)}, path


def test_final_positions_agree_with_python_chess(readings):
    pgn = pytest.importorskip("chess.pgn")
    start = bh.Game("chess").position
    for path, items in readings.items():
        if path.suffix != ".pgn":
            continue
        # It reads one tag a line, and wants a blank line between games and nowhere else.
        text = re.sub(r'"\] +', '"]\n', text_of(path)).replace("+--", "1-0")
        text = re.sub(r"\n\s*\n", "\n", text)
        file = io.StringIO(re.sub(r"([^]\s])\s*\n\[(?!%)", r"\1\n\n[", text))
        games = list(iter(lambda file=file: pgn.read_game(file), None))
        errors = [item for item in items if isinstance(item, bh.RecordError)]
        if errors:
            assert len(errors) == len(games), path
            assert games[0].errors or "illegal move" not in errors[0].cause, path
            continue
        ours = [record.replay().position for record in items]
        theirs = [
            game.end().board().fen() for game in games if game.next() or "FEN" in game.headers
        ]
        if items and items[0].spec.variant == "chess-crazyhouse":
            # It writes pockets otherwise, and has another halfmove clock after a pawn's drop.
            ours, theirs = ([CrazyhouseBoard(fen).epd() for fen in it] for it in (ours, theirs))
        assert [fen for fen in ours if fen != start] == [fen for fen in theirs if fen != start], (
            path
        )


def test_the_score_before_each_game_and_at_the_end_is_the_files(readings):
    for path, items in readings.items():
        if path.parts[-3] != "backgammon":
            continue
        text, game = text_of(path), items[0].replay()
        stated = re.findall(r"Game \d+\s+.*: *(\d+) .*: *(\d+) *\n", text)
        final, length = game.board.score.points, game.board.score.match_length
        scores = {final}
        for _ in game.history():
            game.undo()
            scores.add(game.board.score.points)
        *before, _ = sorted(scores)
        assert before == [(int(left), int(right)) for left, right in stated], path

        last_win = re.findall(r"(.*)Wins (\d+) point", text)[-1]
        winner = int(len(last_win[0]) > 20)
        total = before[-1][winner] + int(last_win[1])
        # Some programs count points beyond the length of the match, and some do not.
        assert min(final[winner], length) == min(total, length), path


def test_every_record_is_read_back_as_it_was_written(readings):
    for path, items in readings.items():
        for record in records_of(items):
            copy = one(str(record))
            assert essence(copy) == essence(record), (path, record.line)
            assert copy.annotated_moves == record.annotated_moves, (path, record.line)


def test_a_suite_gives_each_position_with_its_operations(corpus):
    path = corpus / "chess/perft-ethereal/standard.epd"
    for record, line in zip(bh.read_records(path), text_of(path).splitlines(), strict=True):
        fen, *counts = (part.strip() for part in line.split(";"))
        assert record.tags == {"FEN": fen, **dict(map(str.split, counts))}
        assert record.replay().position.split()[:3] == fen.split()[:3]
