"""Setting the comments and glyphs of moves."""

import pytest
from record_texts import MAT, essence, one, random_game

import boardhouse as bh


def notes(record):
    return [(move.comment, move.nags) for move in record.annotated_moves]


def test_only_the_given_moves_change_and_variations_stay():
    record = one("{Start} 1. e4! {old} (1. d4 {aside}) {older} e5 {kept} 2. Nf3? *")
    copy = record.with_annotations({0: ("new", [2, 14]), 2: ("", [])})
    assert "{ Start } 1. e4 $2 $14 { new } (1. d4 { aside }) 1... e5 { kept } 2. Nf3 *" in str(copy)
    assert notes(record) == [("old older", (1,)), ("kept", ()), ("", (2,))]


@pytest.mark.parametrize("variant", ["chess", "draughts-russian", "kalah"])
def test_a_comment_is_written_and_stays_text(variant):
    record = random_game(variant, 0, 3).record()
    comment = '1-0 (\n\n[Event "B"]\n%'
    copy = one(str(record.with_annotations({1: (comment, [4])})))
    assert notes(copy) == [("", ()), (comment, (4,)), ("", ())]
    assert essence(copy) == essence(record)


def test_a_match_keeps_them_among_its_comments():
    copy = one(str(one(MAT).with_annotations({2: ("too\nbold", [2])})))
    assert (copy.comment, essence(copy)) == ("Move 3, 24/18 13/9 $2: too bold", essence(one(MAT)))
    assert notes(copy)[1:3] == [("", ()), ("too bold", (2,))]


def test_a_match_replaces_a_line_about_the_same_move_and_keeps_the_others():
    others = ["Move 3, 8/2: not played", "Move 0, : none", "Move 99, 24/18 13/9: none"]
    record = one("".join(f"; {line}\n" for line in others) + MAT)
    record = record.with_annotations({2: ("old", [2])}).with_annotations({2: ("", [4, 14])})
    assert record.comment.splitlines() == [*others, "Move 3, 24/18 13/9 $4 $14:"]
    assert notes(one(str(record)))[2] == ("", (4, 14))
    assert record.with_annotations({2: ("", [])}).comment.splitlines() == others


@pytest.mark.parametrize("annotations", [{1: ("", [])}, {-1: ("", [])}, {0: ("", [-1])}])
def test_an_index_or_a_glyph_out_of_range_is_refused(annotations):
    with pytest.raises(bh.ArgumentError):
        one("1. e4 *").with_annotations(annotations)
