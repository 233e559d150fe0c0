"""Saving a game in `boardhouse play`, and going on from the file."""

import os
import resource
import signal

import chess.pgn
import pytest

import boardhouse as bh

EXTENSIONS = {"chess": "pgn", "draughts": "pdn", "mancala": "txt", "backgammon": "mat"}


def test_python_chess_reads_a_saved_game(play, tmp_path):
    shown = play("chess --level 3", "e4", "Nc3", "position", "save")
    assert shown[-1] == "Saved to chess.pgn."
    with open(tmp_path / "chess.pgn") as file:
        game = chess.pgn.read_game(file)
    assert game.end().board().fen() == shown[-2]
    assert (game.headers["Black"], game.headers["Result"]) == ("boardhouse level 3", "*")


@pytest.mark.parametrize("variant", bh.variants())
def test_every_variant_goes_on_from_where_it_was_saved(play, variant):
    arguments = f"{variant} --seat 1 --level 1 --seed 2"
    move = play(arguments, "moves")[-1].split(", ")[-1]
    *_, history, position, saved = play(arguments, move, "history", "position", "save")
    name = f"{variant}.{EXTENSIONS[bh.spec(variant).family]}"
    assert saved == f"Saved to {name}."
    resumed = play(f"{variant} --seat 1 --resume {name}", "history", "position")
    assert resumed[-2:] == [history, position]


def test_a_resumed_game_keeps_its_options_and_can_be_undone(play):
    play("kalah -o pits=4 -o extra_turn=false --two-players", "1", "save four")
    shown = play("kalah --two-players --resume four", "undo", "1", "position")
    assert shown[-1] == "0,5,5,5/1/4,4,4,4/0 1"


def test_saving_a_roll_and_resuming_does_not_roll_again(play):
    position = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:1:2:0:7:10"
    rolled = play("backgammon --seed 1", "roll", "save", "position", position=position)[-1]
    assert play("backgammon --seed 2 --resume backgammon.mat", "position")[-1] == rolled


def test_a_finished_game_is_saved_with_its_result(play, tmp_path):
    play("chess", "e4", "resign", "save")
    assert '[Result "0-1"]' in (tmp_path / "chess.pgn").read_text()
    assert play("chess --resume chess.pgn")[-2] == "Black (seat 1) wins: resignation"


@pytest.mark.parametrize("answer", [[], [""], ["no"], ["e4"]])
def test_another_file_is_replaced_only_on_a_yes(play, tmp_path, answer):
    (tmp_path / "notes").write_text("precious")
    assert play("chess", "save notes", *answer)[-2:] == [
        "notes exists. Replace it? [y/N]",
        "Not saved.",
    ]
    assert (tmp_path / "notes").read_text() == "precious"
    assert play("chess", "save notes", "Y")[-1] == "Saved to notes."


def test_saving_again_goes_to_the_same_file_unasked(play, tmp_path):
    assert play("chess --two-players", "save ours", "e4", "save")[-1] == "Saved to ours."
    assert "1. e4" in (tmp_path / "ours").read_text()


@pytest.mark.parametrize(
    "typed", ["My Café.pgn", '"My Café.pgn"', "'My Café.pgn'", "~/My Café.pgn"]
)
def test_a_name_may_have_spaces_quotes_or_a_tilde(play, tmp_path, typed):
    play("chess", f"save {typed}", env={**os.environ, "HOME": str(tmp_path)})
    assert os.listdir(tmp_path) == ["My Café.pgn"]


@pytest.mark.parametrize("name", ["absent/game.pgn", ".", '""'])
def test_a_failed_save_is_explained_and_the_game_goes_on(play, name):
    shown = play("chess --two-players", "e4", f"save {name}", "history")
    assert shown[-2].startswith("Cannot write ")
    assert shown[-1] == "e4"


def test_a_full_disk_leaves_the_previous_save_as_it_was(play, tmp_path):
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    play("chess --two-players", "e4", "save")
    saved = (tmp_path / "chess.pgn").read_text()
    shown = play("chess --two-players", "d4", "save", "y", preexec_fn=fill_the_disk)
    assert shown[-1].startswith("Cannot write chess.pgn: File too large")
    assert (os.listdir(tmp_path), (tmp_path / "chess.pgn").read_text()) == (["chess.pgn"], saved)


def test_saving_again_keeps_a_files_link_and_permissions(play, tmp_path):
    (tmp_path / "real").touch(0o640)
    (tmp_path / "link").symlink_to("real")
    play("chess --two-players", "e4", "save link", "y")
    assert "1. e4" in (tmp_path / "real").read_text()
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


def test_escape_codes_in_a_files_name_do_not_reach_the_terminal(play, command):
    assert play("chess", "save a\x1b[2J")[-1] == r"Saved to a\u{1b}[2J."
    assert "\x1b" not in command("play", "chess", "--resume", "b\x1b[2J", status=1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no game"),
        ("1. e4 *\n\n1. d4 *\n", "holds more than one game"),
        ("1. e4 e4 *\n", "illegal move"),
        ('[GameType "20"]\n\n1. 32-28 *\n', "draughts-international"),
    ],
)
def test_only_one_good_game_of_the_variant_is_resumed(command, tmp_path, text, cause):
    (tmp_path / "file").write_text(text)
    assert cause in command("play", "chess", "--resume", "file", status=1)
