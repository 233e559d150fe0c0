//! IDs and pip counts in files that gnubg and eXtreme Gammon wrote.

use std::path::PathBuf;

use boardhouse_backgammon::Backgammon;
use boardhouse_core::{Game, Notation};

use crate::support::{game_at, xgid};

fn texts_in(folder: &str) -> Vec<String> {
    let corpus = PathBuf::from(std::env::var_os("BOARDHOUSE_CORPUS").expect("BOARDHOUSE_CORPUS"));
    let entries = corpus.join("backgammon").join(folder).read_dir().unwrap();
    let paths = entries.map(|entry| entry.unwrap().path());
    let texts = paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt"));
    texts.map(|path| String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned()).collect()
}

/// The rest of the line on which `label` first stands.
fn after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    Some(text.split_once(label)?.1.lines().next()?.trim())
}

fn numbers(text: &str) -> Vec<u16> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

fn pips(game: &Game<Backgammon>) -> [u16; 2] {
    game.rules().board(game.state().position()).pips.unwrap()
}

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn corpus_xgids_are_kept_and_have_the_pips_and_score_that_xg_prints() {
    let texts = texts_in("xgid");
    assert!(!texts.is_empty());
    for text in texts {
        let id = format!("XGID={}", after(&text, "XGID=").unwrap());
        let game = game_at(&id);
        assert_eq!(xgid(&game), id);
        let score = game.rules().board(game.state().position()).score.unwrap();
        let ours = [&pips(&game)[..], &score.points, &[score.match_length]].concat();
        assert_eq!(ours, numbers(after(&text, "Pip count").unwrap()), "{id}");
    }
}

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn corpus_gnu_ids_are_kept_and_each_move_leads_to_the_next() {
    let (mut compared, mut followed) = (0, 0);
    for text in texts_in("gnubg-analysis") {
        let mut expected_board = None;
        for (index, entry) in text.split("Move number").skip(1).enumerate() {
            let position_id = after(entry, "Position ID:").unwrap();
            let id = format!("{position_id}:{}", after(entry, "Match ID   :").unwrap());
            let mut game = game_at(&id);
            // At a game's first move, gnubg's exports say that the game has not begun.
            let written = game.position(Some("gnu")).unwrap();
            assert!(
                written == id || (index == 0 && xgid(&game_at(&written)) == xgid(&game)),
                "{written} {id}"
            );
            let [bottom, top] = pips(&game);
            assert_eq!(numbers(after(entry, "Pip counts:").unwrap()), [top, bottom], "{id}");
            compared += 1;

            if let Some(expected) = expected_board.take() {
                assert_eq!(position_id, expected);
                followed += 1;
            }
            let report = entry.lines().find(|line| line.starts_with("* ")).unwrap_or_default();
            let played = after(report, " moves ").or(report.ends_with("cannot move").then_some(""));
            if let Some(played) = played {
                let lines = entry.lines().filter_map(|line| after(line, "-ply"));
                let analysed =
                    lines.filter_map(|line| line.split_once("Eq.:")).map(|(text, _)| text.trim());
                for text in analysed {
                    game.read_move(text).unwrap_or_else(|error| panic!("{id}: {error}"));
                }
                game.play(played).unwrap();
                expected_board = Some(game.position(Some("gnu")).unwrap()[..14].to_owned());
            }
        }
    }
    assert!(compared > 100 && followed > 100, "{compared} {followed}");
}
