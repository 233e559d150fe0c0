"""What we write is read back as the same game: by us, python-chess, pydraughts and gnubg."""

import gzip
import io
import itertools
import json
import pickle
import re

import pytest
from record_texts import PGN, essence, gnubg, good, one, random_game

import boardhouse as bh

FORGERY = 'A "B" \\ }]\n[Result "0-1"]\n\n1. e4 {\n 9 point match : 5'


def assert_same_game(record, game):
    replayed = record.replay()
    assert (record.spec, replayed.start_position) == (game.spec, game.start_position)
    assert (replayed.history(), replayed.outcome) == (game.history(), game.outcome)
    assert replayed.position == game.position


@pytest.mark.parametrize("variant", bh.variants())
def test_we_read_back_whole_and_unfinished_games(variant, tmp_path):
    games = [random_game(variant, seed, plies) for seed, plies in enumerate([0, 1, 20, 9999, 9999])]
    games.append(random_game(variant, 5, 30, position=games[2].position))
    assert bh.write_records(tmp_path / "games", games) == 6
    for record, game in zip(bh.read_records(tmp_path / "games"), games, strict=True):
        assert_same_game(record, game)


@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("kalah", {"pits": 4, "seeds_per_pit": 3}),
        ("draughts-playtive", {"missed_capture": "illegal", "men_capture_backward": True}),
        ("backgammon", {"match_length": 7}),
        ("backgammon", {"match_length": 5, "crawford": False, "max_cube": 2}),
        ("backgammon", {"match_length": 3, "cube": False}),
        ("backgammon-playtive", {"jacoby": True, "beavers": True}),
    ],
)
def test_options_are_written(variant, options):
    for seed in range(5):
        game = random_game(variant, seed, **options)
        assert_same_game(one(str(game.record())), game)


@pytest.mark.parametrize("plies", [0, 6])
@pytest.mark.parametrize("end", ["resign", "time_out"])
@pytest.mark.parametrize(
    ("variant", "options"),
    [
        ("chess", {}),
        ("checkers", {}),
        ("oware", {}),
        ("backgammon", {}),
        ("backgammon", {"match_length": 5}),
    ],
)
def test_an_end_off_the_board_is_written(variant, options, end, plies):
    game = random_game(variant, 0, plies, **options)
    getattr(game, end)(1)
    record = one(str(game.record()))
    assert (record.moves, record.replay().outcome) == (game.moves, game.outcome)


@pytest.mark.parametrize("variant", ["chess", "draughts-international", "kalah", "backgammon"])
def test_a_name_stays_text(variant):
    game = random_game(variant, 0, 6)
    record = one(str(game.record(White=FORGERY, P1=FORGERY)))
    assert record.tags["White"] == FORGERY.replace("\n", " ")
    assert_same_game(record, game)


def test_tags_are_given_as_to_dict_and_checked():
    game = bh.Game("chess")
    tags = game.record({"White": "Ann"}, WhiteElo=2000, Result="0-1").tags
    assert (tags["White"], tags["WhiteElo"], tags["Result"]) == ("Ann", "2000", "0-1")
    with pytest.raises(bh.ArgumentError, match="cannot name a tag"):
        game.record({'A "B"]': ""})
    game.resign(0)
    with pytest.raises(bh.ArgumentError, match="the game ended 0-1"):
        game.record(Result="1-0")


def test_a_comment_with_a_brace_stays_a_comment():
    record = one(str(one("1. e4 ; a } e5\nc5 *")))
    assert (record.annotated_moves[0].comment, record.moves) == ("a } e5", ["e2e4", "c7c5"])


def test_records_go_to_paths_and_to_text_or_binary_files(tmp_path):
    text, binary, path = io.StringIO(), io.BytesIO(), tmp_path / "games.pgn.gz"
    for file in (text, binary, path):
        assert bh.write_records(file, good(PGN)) == 2
    assert text.getvalue().encode() == binary.getvalue() == gzip.decompress(path.read_bytes())
    assert list(map(essence, good(text.getvalue()))) == list(map(essence, good(PGN)))
    with pytest.raises(bh.ArgumentError, match=r"cannot pack \.zst"):
        bh.write_records(tmp_path / "games.pgn.zst", [])


def test_bytes_are_no_path_to_write_to():
    with pytest.raises(TypeError, match="path or a file object"):
        bh.write_records(b"x.pgn", good(PGN))


def test_a_file_is_replaced_only_once_all_is_written(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text(PGN, encoding="utf-8")
    path.chmod(0o600)
    with pytest.raises(TypeError, match="only a Record or a Game"):
        bh.write_records(path, [bh.Game("chess"), "1. e4"])
    assert (list(tmp_path.iterdir()), path.read_text(encoding="utf-8")) == ([path], PGN)
    bh.write_records(path, (record for record in bh.read_records(path) if record.result == "0-1"))
    assert [record.players for record in bh.read_records(path)] == [("Bob", "Zoë")]
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("variant", ["chess", "chess960"])
def test_python_chess_reads_our_pgn(variant):
    pgn = pytest.importorskip("chess.pgn")
    games = [random_game(variant, seed, 150) for seed in range(10)]
    games.append(random_game(variant, 0, 20, position=random_game(variant, 0, 9).position))
    for game in games:
        record = game.record(White="Zoë")
        theirs = pgn.read_game(io.StringIO(str(record)))
        assert (theirs.errors, dict(theirs.headers)) == ([], record.tags)
        assert [move.uci() for move in theirs.mainline_moves()] == game.moves
        assert theirs.end().board().fen() == game.position


def test_python_chess_reads_our_annotations():
    pgn = pytest.importorskip("chess.pgn")
    text = "{Start} 1. e4! {[%clk 0:01:00]} (1. d4 d5 (1... Nf6) 2. c4) 1... -- 2. d4 $14 1-0"
    ours, original = (pgn.read_game(io.StringIO(each)) for each in (str(one(text)), text))
    assert (ours.errors, str(ours)) == ([], str(original))
    assert ours.next().clock() == 60


@pytest.mark.parametrize(
    "name", ["international", "english", "russian", "brazilian", "italian", "frisian", "turkish"]
)
def test_pydraughts_reads_our_pdn(name):
    draughts = pytest.importorskip("draughts")
    reader = pytest.importorskip("draughts.PDN").PDNReader
    variant = f"draughts-{name}"
    # It reads the first move twice after a FEN with Black to move, so White moves first here.
    start = random_game(variant, 1, 7 if name == "english" else 6).position
    games = [random_game(variant, 0, 60), random_game(variant, 1, 8, position=start)]
    file = io.StringIO()
    bh.write_records(file, games)
    for theirs, game in zip(reader(pdn_text=file.getvalue()).games, games, strict=True):
        board = draughts.Board(theirs.variant, theirs.tags.get("FEN", "startpos"))
        for move in theirs.moves:
            # Its reader takes the colon of Russian captures, but its board knows only x.
            board.push(draughts.Move(board, pdn_move=move.replace(":", "x")))
        assert len(theirs.moves) == len(game.moves)
        assert bh.Game(variant, board.fen).board == game.board


def test_gnubg_reads_our_matches_and_we_read_its_copies(tmp_path):
    games = [random_game("backgammon", seed, match_length=seed) for seed in (1, 3, 5, 7, 11)]
    games += [random_game("backgammon", seed, beavers=True) for seed in range(6)]
    for plies, seat in itertools.product(range(5, 13), (0, 1)):
        game = random_game("backgammon", 0, plies, match_length=3)
        # gnubg takes no resignation while a double is on offer.
        if not game.board.cube.offered:
            game.resign(seat, 3)
            games.append(game)
    commands = []
    for number, game in enumerate(games):
        bh.write_records(tmp_path / f"{number}.mat", [game.record({"Player 1": "Ann Lee"})])
        commands += [f"import mat {number}.mat", f"export match mat {number}.copy.mat"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("(?i)warning|invalid|unrecogni[sz]ed|illegal", output), output
    for number, game in enumerate(games):
        [copy] = bh.read_records(tmp_path / f"{number}.copy.mat")
        replayed = copy.replay()
        assert (copy.players[0], copy.returns) == ("Ann Lee", game.outcome.returns)
        assert (len(copy.moves), replayed.board) == (len(game.moves), game.board)


def test_a_game_with_more_moves_than_a_record_may_have_is_refused():
    text = f"1. {'Nf3 Nf6 Ng1 Ng8 ' * 12_499} Nf3 Nf6 e4 e5 *"
    game = next(bh.read_records(io.StringIO(text))).replay()
    assert len(game.record().moves) == 50_000
    game.play("d4")
    with pytest.raises(bh.LimitError, match="at most 50000 moves"):
        game.record()


@pytest.mark.timeout(60, method="thread")
def test_a_million_tags_are_refused_before_they_are_written():
    tags = {f"Tag{number}": "" for number in range(10**6)}
    with pytest.raises(bh.LimitError, match="at most 1000 tags"):
        bh.Game("chess").record(tags)
    restore, (saved,) = bh.Game("chess").record().__reduce__()
    data = json.loads(saved)
    data["content"]["tags"] = list(tags.items())
    with pytest.raises(bh.RestoreError, match="at most 1000 tags"):
        restore(json.dumps(data).encode())


@pytest.mark.parametrize(
    "text",
    [
        "".join(f'[Tag{n} ""]\n' for n in range(1000)) + "1. e4",
        "1. e4 " + f"{{{'a' * 998}}}" * 8380,
    ],
    ids=["tags", "text"],
)
def test_a_record_that_could_not_be_loaded_again_is_not_pickled(text):
    record = next(bh.read_records(io.StringIO(text)))
    with pytest.raises(bh.LimitError, match="a game has at most"):
        pickle.dumps(record)
