"""PDN: its many spellings, and games that do not name their variant."""

import pytest
from record_texts import good, one, refusal

import boardhouse as bh

INTERNATIONAL = '[GameType "20"]\n'
TWO_ROUTES = '[GameType "21"]\n[FEN "B:W14,15,22,23,28:B10"]\n\n'


@pytest.mark.parametrize(
    "movetext",
    [
        "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 *",
        "1.32-28 19-23 2.28:19 14:23 3.37-32 10-14 4.41-37 05-10",
        "1. 32-28 19-23 2. 28-19 14-23 3. 37-32! 10-14(?) 4. 41-37 5-10",
        "1. 32 - 28 19- 23 2. 28 x 19 14\xd723 3. 37\u201332 10-14 4. 41-37 5-10",
    ],
)
def test_moves_are_read_in_any_usual_spelling(movetext):
    moves = ["32-28", "19-23", "28x19", "14x23", "37-32", "10-14", "41-37", "5-10"]
    assert one(INTERNATIONAL + movetext).moves == moves


@pytest.mark.parametrize(
    ("code", "result"),
    [
        *[("2-0", "1-0"), ("1-0", "1-0"), ("0-2", "0-1"), ("0-1", "0-1")],
        *[("1-1", "1/2-1/2"), ("1/2-1/2", "1/2-1/2"), ("0-0", "*"), ("*", "*")],
    ],
)
def test_every_result_code_is_read(code, result):
    record = one(f"{INTERNATIONAL}1. 32-28 {code}")
    assert (record.moves, record.result) == (["32-28"], result)


def test_in_english_draughts_black_is_seat_0_and_scores_first():
    record = one('[GameType "21"]\n[Black "Ann"]\n[White "Bob"]\n\n1. 11-15 1-0')
    assert (record.players, record.returns) == (("Ann", "Bob"), (1, -1))


def test_a_clock_is_the_movers():
    record = one(INTERNATIONAL + "1. 32-28 {[%clock w0:09:57 B0:10:00]} *")
    assert record.annotated_moves[0].clock == 597


def test_the_variant_is_inferred_where_only_one_allows_the_moves():
    # A Frisian man would have to capture along the file.
    assert one('[FEN "W:W36:B26"]\n\n1. 36-31').spec.variant == "draughts-international"
    # Only a Russian man is crowned in mid-capture, and then flies on.
    assert one('[FEN "W:Wb6:Bc7,f6"]\n\n1. b6:h4').spec.variant == "draughts-russian"


def test_a_game_that_fits_several_variants_names_them():
    text = "1. c3-d4 f6-g5 *"
    assert "draughts-russian or draughts-brazilian or draughts-czech" in refusal(text).cause
    assert one(text, "draughts-russian").moves == ["c3-d4", "f6-g5"]


def test_a_position_alone_never_settles_the_variant():
    assert "nothing shows the variant" in refusal('[FEN "W:W18:B2"]\n\n*').cause


def test_an_unsupported_game_type_is_refused_by_name():
    assert 'GameType "27" is not supported' in refusal('[GameType "27"]\n\n1. 43-37 *').cause


def test_hops_written_as_separate_moves_are_one_move():
    text = '[GameType "25"]\n[FEN "W:Wa1:Bb2,d4,h8"]\n\n1. a1xc3 {on} c3xe5 2. h8-g7 *'
    assert one(text).moves == ["a1xc3xe5", "h8-g7"]


def test_an_ambiguous_capture_is_settled_by_the_later_moves():
    assert one(TWO_ROUTES + "10x26 15-11 *").moves == ["10x17x26", "15-11"]
    assert "10x17x26 or 10x19x26" in refusal(TWO_ROUTES + "10x26 28-24 *").cause


def test_a_huff_is_part_of_its_move():
    moves = ["c3-d4", "f6-e5", "a3-b4 huff d4"]
    for last in ("a3-b4 huff d4", "a3-b4\nhuff\nd4", "a3-b4"):
        record = one(f'[Variant "draughts-playtive"]\n\n1. c3-d4 f6-e5 2. {last} *')
        assert record.moves == moves
        assert "2. a3-b4 huff d4 *" in str(record)


def test_mancala_moves_are_told_from_their_numbers():
    text = '[Variant "kalah"]\n[VariantOptions "pits=4"]\n\n1. 1 2. 2 4 *'
    [record] = good(text)
    assert (record.spec.options["pits"], record.moves) == (4, ["1", "2", "4"])
    assert [move.seat for move in record.annotated_moves] == [0, 0, 1]


def test_a_plain_step_written_with_x_is_that_step():
    record = one('[GameType "21"]\n\n1. 11x15 23-19 2. 8-11 27x23 *\n')
    assert record.moves == ["11-15", "23-19", "8-11", "27-23"]
    assert one('[GameType "25"]\n1. c3:d4 (1. e3xf4) *').moves == ["c3-d4"]
    # It does not excuse a missed capture.
    assert refusal('[GameType "21"]\n\n1. 11-15 22-18 2. 9x13 *').ply == 3


def test_a_repeated_tag_does_not_begin_another_game():
    text = '[Event "A"]\n[Event "A"]\n[GameType "21"]\n\n1. 11-15 23-19 *\n'
    assert one(text).moves == ["11-15", "23-19"]


@pytest.mark.parametrize(("score", "result"), [("12-10", "1-0"), ("4-6", "0-1"), ("0-0", "*")])
def test_a_score_is_kept_when_it_is_written_again(score, result):
    record = one(f'{INTERNATIONAL}[Result "{score}"]\n\n1. 32-28 19-23 {score}\n')
    copy = one(str(record))
    assert (copy.tags["Result"], copy.result, copy.moves) == (score, result, ["32-28", "19-23"])


def test_in_the_pool_that_white_opens_white_is_seat_0():
    tags = '[GameType "23,W,8,8,A0,0"]\n[White "W"]\n[Black "B"]\n[Result "1-0"]\n'
    for text in (f"{tags}\n1. c3-d4 f6-e5 1-0\n", f'{tags}[FEN "W:Wc3:Bf6"]\n1. c3-d4 f6-e5 1-0'):
        for record in (one(text), one(str(one(text)))):
            assert (record.players, record.returns) == (("W", "B"), (1, -1))
            # Squares are numbered from the first player's right: c3 is 11, and f6 is 22.
            assert record.moves == ["11-15", "22-18"]
            assert [move.seat for move in record.annotated_moves] == [0, 1]


def test_a_setup_before_the_moves_is_the_start():
    record = one(f'{INTERNATIONAL}\n/FEN "W:W31:B20"/ 1. 31-27 *\n')
    assert (record.replay().start_position, record.moves) == ("W:W31:B20", ["31-27"])
    assert "in mid-game" in refusal(f'{INTERNATIONAL}1. 32-28 /FEN "W:W31:B20"/ 31-27 *').cause


def test_a_per_cent_sign_begins_a_comment_anywhere_in_a_line():
    text = '[GameType "20"] % 10x10\n1. 32-28 % or 33-28\n19-23% then 2. 37-32\n2. 28x19 *'
    assert one(text).moves == ["32-28", "19-23", "28x19"]


@pytest.mark.parametrize("tags", ["", '[GameType "25"]\n'])
def test_russian_shorthand_leaves_out_the_first_rank(tags):
    text = "1. cd4 fe5 2. d:f6 g:e5 3. ab4 ef4 4. g:e5 *"
    moves = ["c3-d4", "f6-e5", "d4xf6", "g7xe5", "a3-b4", "e5-f4", "g3xe5"]
    assert one(tags + text, None if tags else "draughts-russian").moves == moves


def test_shorthand_that_fits_two_pieces_is_refused():
    cause = refusal('[GameType "25"]\n[FEN "W:Wc3,Kc5:Bh8"]\n1. cd4 *').cause
    assert "c3-d4 or c5-d4" in cause


# Each test below is a fault that was reported against another program.


def test_a_capture_is_written_with_its_whole_path():
    """RoepStoep/lidraughts#16"""
    assert "10x19x26" in str(one(TWO_ROUTES + "10x26 14-9 *"))


@pytest.mark.parametrize("fen", ["B:W50:B", "W:B:W50:B"])
def test_a_side_may_have_no_pieces_and_the_turn_may_be_doubled(fen):
    """miskibin/py-draughts#30"""
    assert '[FEN "B:W50:B"]' in str(one(f'{INTERNATIONAL}[FEN "{fen}"]'))


def test_ranges_of_squares_are_expanded():
    """miskibin/py-draughts#33"""
    board = one(f'{INTERNATIONAL}[FEN "W:W31-50:B1-20"]').replay().board
    assert sum(cell.stack is not None for cell in board.cells.values()) == 40


def test_a_man_cannot_stand_on_its_crowning_row():
    """miskibin/py-draughts#48"""
    assert "uncrowned man" in refusal(f'{INTERNATIONAL}[FEN "W:W4:B49"]').cause


@pytest.mark.parametrize(
    ("number", "name", "variant"),
    [
        ("98", "Antidraughts", "antidraughts"),
        ("96", "Breakthrough", "breakthrough"),
        ("97", "Frysk!", "frysk"),
    ],
)
def test_lidraughts_variants_are_known_by_its_tags(number, name, variant):
    moves = "1. 47-42 4-9 *" if variant == "frysk" else "1. 32-28 19-23 2. 28x19 *"
    for tag in (
        f'[GameType "{number}"]',
        f'[GameType "{number},W,10,10,N2,0"]',
        f'[Variant "{name}"]',
    ):
        record = one(f"{tag}\n{moves}")
        assert record.spec.variant == f"draughts-{variant}"
        assert f'[GameType "{number}"]' in str(record)


def test_lidraughts_games_from_a_position_are_international():
    record = one('[GameType "99"]\n[FEN "W:W31:B20:H0:F1"]\n1. 31-27 *')
    assert record.spec.variant == "draughts-international"


def test_house_rules_are_kept_with_the_start_that_they_make():
    game = bh.Game("checkers", rows=1, goal="first_king")
    game.play("1-5")
    text = str(game.record())
    assert '[VariantOptions "rows=1,goal=first_king"]' in text
    assert '[FEN "B:W29,30,31,32:B1,2,3,4"]' in text
    assert (one(text).spec, one(text).moves) == (game.spec, ["1-5"])
