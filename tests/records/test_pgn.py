"""PGN as programs and people write it."""

import pytest
from record_texts import PGN, good, one, read, refusal

import boardhouse as bh

ITALIAN = ["e2e4", "e7e5", "g1f3", "b8c6", "f1c4", "f8c5", "e1g1"]


@pytest.mark.parametrize(
    "movetext",
    [
        "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *",
        "1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5 4.0-0",
        "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O",
        "1 e4 e5 2 Nf3 Nc6 3 Bc4 Bc5 4 o-o",
        "1) e4 e5 2) Nf3 Nc6 3) Bc4 Bc5 4) O-O",
        "7. e4 7... e5 7. Nf3 1. ... Nc6 99.Bc4 3…Bc5 4 . O\u2013O",
        "1. e2e4 e7e5 2. g1f3 b8c6 3. f1c4 f8c5 4. e1g1",
        "1. e2-e4 e7-e5 2. Ng1-f3 Nb8-c6 3. Bf1-c4 Bf8-c5 4. 0-0",
        "1. e4! e5?! 2. Nf3 $14 Nc6 += 3. Bc4 ; the Italian\nBc5\n%escaped\n4. O-O N",
        "1. e4, e5; first\n2. Nf3, Nc6\n3. Bc4, Bc5\n4. O-O",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O-O",
    ],
)
@pytest.mark.parametrize("tags", ["", '[Event "?"]\n\n'])
def test_moves_are_read_in_any_usual_spelling(tags, movetext):
    assert one(tags + movetext).moves == ITALIAN


def test_comments_clocks_glyphs_and_variations_are_kept():
    text = """{Before} 1. e4! {[%clk 1:02:03.5] Best} {by test}
    ({Or} 1. d4 d5 (1... Nf6 $14) 2. c4) (1. c4) 1... e5 $2 $902 *"""
    for record in (one(text), one(str(one(text)))):
        first, second = record.annotated_moves
        assert record.comment == first.comment_before == "Before"
        assert (first.nags, first.clock) == ((1,), 3723.5)
        assert first.comment == "[%clk 1:02:03.5] Best by test"
        assert (second.seat, second.text, second.nags, second.clock) == (1, "e7e5", (2, 902), None)
        queens, [english] = first.variations
        assert [move.text for move in [*queens, english]] == ["d2d4", "d7d5", "c2c4", "c2c4"]
        assert queens[0].comment_before == "Or"
        assert queens[1].variations == [[bh.AnnotatedMove(1, "g8f6", "", "", None, (14,), [])]]


def test_a_comment_may_hold_blank_lines_and_tags():
    record = one('1. e4 {Compare\n\n[Event "Other"]\n\n1. d4 1-0} e5 *')
    assert (record.tags, record.moves) == ({}, ["e2e4", "e7e5"])


@pytest.mark.parametrize(
    ("movetext", "cause"),
    [
        ("1. e4 {unclosed", "never closed"),
        ("1. e4 (1. d4", "never closed"),
        ("1. e4 ) e5 *", "closes no variation"),
        ("1. e4 {a {b} c} *", "do not nest"),
        ("(1. d4) 1. e4 *", "must follow the move"),
        ("1. e4 (1. e5) *", "in a variation, illegal move"),
        ("1. e4 oops *", 'cannot read the move "oops"'),
        ("1. d4 d5 2. Nf3 Nf6 3. Nd2 *", "Nbd2 or Nfd2"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "after the end of the game (checkmate)"),
        ('[Result "1-0"]\n\n1. e4 0-1', "the Result tag is"),
        ('[FEN "8/8/8/8/8/8/8/8 w - - 0 1"]\n\n*', "bad position"),
        ('[Variant "Bughouse"]\n\n1. e4 *', '"Bughouse" is not supported'),
    ],
)
def test_a_bad_game_is_refused_for_its_cause_and_costs_no_other(movetext, cause):
    records, [error] = read(f'{PGN}\n[Event "bad"]\n{movetext}\n\n{PGN}')
    assert cause in error.cause
    assert [len(record.moves) for record in records] == [8, 4, 8, 4]


def test_a_bad_tag_costs_only_its_own_game():
    records, [error] = read(f'[White "Ann"]\n[Black\n\n{PGN}')
    assert (len(records), error.line) == (2, 2)


def test_text_between_games_is_reported():
    records, [error] = read(f"{PGN}\nThe rest was lost\n\n{PGN}")
    assert (len(records), error.line) == (4, 15)


def test_games_without_tags_are_told_apart():
    records = good("1. e4 e5 1-0 1. d4 *\n1. c4\n\n1. g3 g6\n\n2. Bg2")
    assert [len(record.moves) for record in records] == [2, 1, 1, 3]


def test_one_line_may_hold_many_games():
    assert len(good("1. e4 e5 * " * 5000)) == 5000


def test_play_goes_on_past_an_unclaimed_draw():
    record = one("Nf3 Nf6 Ng1 Ng8 " * 6 + "f3 e5 g4 Qh4# 0-1")
    assert len(record.moves) == 28
    assert record.replay().outcome.reason == "checkmate"


def test_the_result_outranks_an_unclaimed_draw():
    record = one("Nf3 Nf6 Ng1 Ng8 " * 4 + "1-0")
    assert (record.result, record.returns, record.replay().is_over) == ("1-0", (1, -1), False)


@pytest.mark.parametrize(("code", "result"), [("1 - 0", "1-0"), ("0:1", "0-1"), ("½-½", "1/2-1/2")])
def test_a_result_is_read_in_any_usual_spelling(code, result):
    record = one(f"1. e4 {code}")
    assert (record.moves, record.result) == (["e2e4"], result)


def test_a_termination_ends_the_game_and_a_bare_result_does_not():
    assert not one("1. e4 1-0").replay().is_over
    timed_out = one('[Termination "Time forfeit"]\n\n1. e4 1-0').replay()
    assert timed_out.outcome == bh.Outcome(0, (1, -1), "timeout")


def test_chess960_is_known_by_its_tag_or_its_castling_rights():
    moves = '[FEN "4k3/8/8/8/8/8/8/1R3K2 w B - 0 1"]\n\n1. O-O-O *'
    for tag in ("", '[Variant "Fischerandom"]\n', '[Variant "Chess 960"]\n'):
        record = one(tag + moves)
        assert record.spec.variant == "chess960"
        assert record.replay().position == "4k3/8/8/8/8/8/8/2KR4 b - - 1 1"


def test_a_given_variant_must_agree_with_the_tags():
    assert "chess960, not chess" in refusal('[Variant "Chess960"]\n\n1. e4 *', "chess").cause


def test_a_repeated_tag_does_not_begin_another_game():
    record = one('[Event "A"]\n[Event "B"]\n[White "W"]\n\n1. e4 e5 *\n')
    assert (record.tags, record.moves) == ({"Event": "B", "White": "W"}, ["e2e4", "e7e5"])


@pytest.mark.parametrize("tag", ["[]", "[ ]", "[Round]", "[]" * 10**6], ids=len)
def test_a_tag_with_no_value_is_passed_over(tag):
    record = one(f'[Event "A"]\n{tag}\n\n1. e4 *\n')
    assert (record.tags, record.moves) == ({"Event": "A"}, ["e2e4"])


@pytest.mark.parametrize(
    ("movetext", "plies", "result"),
    [
        ("1. e4 e5*", 2, "*"),
        ("1. f3 e5 2. g4 Qh4#0-1", 4, "0-1"),
        ("1. e4 e51-0", 2, "1-0"),
        ("1. e4 e5 2. Nf3 Nf61/2-1/2", 4, "1/2-1/2"),
    ],
)
def test_a_result_may_cling_to_the_last_move(movetext, plies, result):
    records = good(f"{movetext}\n" * 2)
    assert [(len(record.moves), record.result) for record in records] == [(plies, result)] * 2
    assert records[0].annotated_moves[-1].nags == ()


def test_result_is_what_the_file_states_and_else_what_the_board_shows():
    mate = "1. f3 e5 2. g4 Qh4#"
    for text in (f'[Result "*"]\n\n{mate} *\n', f"{mate} *", f'[Result "*"]\n\n{mate}'):
        for record in (one(text), one(str(one(text)))):
            assert (record.result, record.returns) == ("*", None)
            assert record.replay().outcome.reason == "checkmate"
    assert one(mate).result == "0-1"


@pytest.mark.parametrize(
    ("symbol", "nag"),
    [("‼", 3), ("⁇", 4), ("⁉", 5), ("⁈", 6), ("□", 7), ("∞", 13), ("⩲", 14), ("∓", 17), ("+-", 18)],
)
def test_a_symbol_may_cling_to_its_move(symbol, nag):
    moves = one(f"1. e4{symbol} e5 2. Nf3± *\n".encode()).annotated_moves
    assert [move.nags for move in moves] == [(nag,), (), (16,)]


@pytest.mark.parametrize(
    ("board", "kept"),
    [("6k1/8/8/8/8/8/8/3R2K1", "-"), ("r3k3/8/8/8/8/8/8/3RK2R", "Kq")],
)
def test_castling_rights_that_no_king_and_rook_could_use_are_dropped(board, kept):
    fen = f"{board} w KQkq - 0 1"
    record = one(f'[SetUp "1"]\n[FEN "{fen}"]\n\n1. Rd7 *\n')
    assert (record.spec.variant, record.moves) == ("chess", ["d1d7"])
    assert record.replay().start_position == f"{board} w {kept} - 0 1"
    with pytest.raises(bh.PositionError, match="castling right"):
        bh.Game("chess", fen)


def test_a_percentage_does_not_hide_the_moves_after_it():
    assert '"55%" is no move' in refusal("1. e4 55% e5 *").cause


def test_escape_codes_in_a_comment_become_spaces():
    record = one("{a\x9b2J} 1. e4 {\x1b[2J} e5 ; a\x07b\n*")
    assert record.comment == "a 2J"
    assert [move.comment for move in record.annotated_moves] == ["[2J", "a b"]
    assert str(record).replace("\n", "").isprintable()


# Each test below is a fault that was reported against another program.


def test_two_blank_lines_may_part_tags_and_moves():
    """niklasf/python-chess#794"""
    assert one('[Event "A"]\n\n\n1. e4 e5 *').moves == ["e2e4", "e7e5"]


def test_a_blank_line_may_stand_among_the_tags():
    """niklasf/python-chess#566"""
    assert one('[Event "A"]\n\n[White "B"]\n\n1. e4 *').tags == {"Event": "A", "White": "B"}


def test_the_text_of_a_tag_is_never_a_move():
    """niklasf/python-chess#1077"""
    record = one('[Event "Beat 1...c5"]\n\n1. e4 *'.encode("utf-8-sig"))
    assert (record.tags, record.moves) == ({"Event": "Beat 1...c5"}, ["e2e4"])


def test_a_game_may_have_neither_moves_nor_a_result():
    """niklasf/python-chess#243"""
    records = good('[Event "A"]\n[White "B"]\n\n[Event "C"]\n\n1. e4 *')
    assert [(record.tags["Event"], record.moves) for record in records] == [
        ("A", []),
        ("C", ["e2e4"]),
    ]


def test_castling_with_check_may_be_written_with_zeros():
    """lichess-org/scalachess#161"""
    assert "1. O-O-O+ *" in str(one('[FEN "3k4/8/8/8/8/8/8/R3K3 w Q - 0 1"]\n\n1. 0-0-0+ *'))


@pytest.mark.parametrize("null", ["--", "Z0"])
def test_null_moves_replay(null):
    """niklasf/shakmaty#132"""
    record = one(f"1. e4 {null} 2. d4 (2. {null} e5) *")
    assert record.moves == ["e2e4", "--", "d2d4"]
    assert record.replay().position.startswith("rnbqkbnr/pppppppp/8/8/3PP3/8/PPP2PPP/RNBQKBNR b")
    assert "1. e4 -- 2. d4 (2. -- e5) *" in str(record)


def test_a_study_may_begin_with_a_comment_and_have_no_result():
    """yo35/rpb-chessboard#246"""
    record = one('[FEN "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"]\n\n{White to play} 1. Kd2')
    assert (record.comment, record.moves) == ("White to play", ["e1d2"])
    assert (record.result, record.returns) == ("*", None)


def test_each_illegal_game_of_an_archive_is_reported_with_its_ply():
    """daylen/stockfish-mac#88"""
    games = ["1. e4 e5 *", "1. e4 e4 *", "1. d4 *", "1. d4 d5 2. Ke3 *", "1. c4 *"]
    records, errors = read("".join(f'[Event "?"]\n\n{moves}\n\n' for moves in games))
    assert [record.moves[0] for record in records] == ["e2e4", "d2d4", "c2c4"]
    assert [(error.line, error.ply) for error in errors] == [(7, 2), (15, 3)]


def test_a_chess960_castling_letter_means_a_rook_of_that_colour():
    """official-stockfish/Stockfish#356"""
    record = one('[Variant "Chess960"]\n[FEN "4k3/pppppppp/8/8/8/8/PPPPPPPP/rR2K3 w Q - 0 1"]')
    assert len(record.replay().legal_moves()) == 21


def test_an_en_passant_square_that_cannot_be_used_is_dropped():
    """official-stockfish/Stockfish#6563"""
    record = one('[FEN "5kbq/3Q2n1/6p1/r3PpKn/2n5/8/8/q7 w - f6 7 4"]')
    assert record.replay().position.endswith("w - - 7 4")
