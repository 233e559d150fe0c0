//! Reading positions, and refusing them.

use boardhouse_core::{Error, parse_position};

use crate::support::{Asking, START, chess, rules};

#[test]
fn a_fen_is_read_as_people_write_it() {
    for rest in ["w KQkq -", "w KQkq - 0", "w KQkq - 0 0", " W\tqkQK  - 0 1\n", "w HAha - 0 1"] {
        let fen = format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR {rest}");
        assert_eq!(chess(&fen).fen(), START);
    }
}

#[test]
fn en_passant_is_written_only_when_the_capture_is_legal() {
    let written = |fen| chess(fen).fen().split(' ').nth(3).unwrap().to_owned();
    assert_eq!(written("4k3/8/8/3pP3/8/8/8/4K3 w - D6"), "d6");
    assert_eq!(written("4k3/8/8/3p4/8/8/8/4K3 w - d6"), "-");
    assert_eq!(written("4k3/8/8/3nP3/8/8/8/4K3 w - d6"), "-");
    assert_eq!(written("4k3/8/3n4/3pP3/8/8/8/4K3 w - d6"), "-");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (variant, fen, cause) in [
        ("chess", "", "four to six fields"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w -", "four to six fields"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +0+0", "four to six fields"),
        ("chess", "4k3/8/8/8/8/8/4K3 w - -", "8 ranks"),
        ("chess", "4k3/8/8/8/8/8/7/4K3 w - -", "rank 2 has 7 squares"),
        ("chess", "4k3n/8/8/8/8/8/8/4K3 w - -", "rank 8 has 9 squares"),
        ("chess", "4k3/8/8/8/8/8/9/4K3 w - -", "'9' is neither"),
        ("chess", "4k3/8/8/8/8/8/8/4♔3 w - -", "'♔' is neither"),
        ("chess", "8/8/8/8/8/8/8/4K3 w - -", "Black has 0"),
        ("chess", "4k3/8/8/8/8/8/8/K3K3 w - -", "White has 2"),
        ("chess", "P3k3/8/8/8/8/8/8/4K3 w - -", "pawn on a8"),
        ("chess", "4k3/8/8/8/8/8/8/P3K3 w - -", "pawn on a1"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 white - -", "w or b"),
        ("chess", "4k3/8/8/8/8/8/4R3/4K3 w - -", "Black is in check"),
        ("chess", "8/8/8/8/8/8/4k3/4K3 b - -", "White is in check"),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 w K -", "right K needs White"),
        ("chess", "r7/4k3/8/8/8/8/8/4K3 w q -", "right q needs Black"),
        ("chess", "4k3/8/8/8/8/8/8/1R2K3 w Q -", "unless the variant is chess960"),
        ("chess", "4k3/8/8/8/8/8/8/R3K3 w X -", "not 'X'"),
        ("chess960", "4k3/8/8/8/8/8/8/RR2K3 w AB -", "two castling rights"),
        ("chess960", "4k3/8/8/8/8/8/8/R3K3 w B -", "right B needs"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - e3", "on rank 6"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 b - i3", "on rank 3"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "halfmove clock"),
        ("chess", "4k3/8/8/8/8/8/8/4K3 w - - 0 4294967296", "move number"),
    ] {
        match parse_position(&rules(variant, ""), fen) {
            Err(Error::Position(message)) => assert!(message.contains(cause), "{fen}: {message}"),
            other => panic!("{fen} gave {other:?}"),
        }
    }
}

#[test]
fn counters_stop_at_their_limit() {
    let mut game = chess("4k3/8/8/8/8/8/P7/4K3 b - - 4294967295 4294967295");
    game.play_on().unwrap();
    assert_eq!(game.after("Kd8").fen(), "3k4/8/8/8/8/8/P7/4K3 w - - 4294967295 4294967295");
}

/// python-chess counts the same.
#[test]
fn a_board_full_of_queens_has_all_its_moves() {
    let game = chess("QQQQQQBk/Q5RB/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - - 0 1");
    assert_eq!(game.moves("uci").len(), 271);
}
