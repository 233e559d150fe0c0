//! The diagrams of the French (FFJD) and Italian (FID) rule books, as dctl's tests have them.
//!
//! This is a unit test because some diagrams show one side only. Such a game is over, so they go
//! to the generator directly.

use boardhouse_core::{Action, List, Rules, parse_position};

use crate::VARIANTS;

#[test]
#[ignore = "needs BOARDHOUSE_CORPUS"]
fn the_corpus_rule_book_diagrams_have_the_moves_that_the_books_give() {
    let corpus = std::env::var("BOARDHOUSE_CORPUS").expect("BOARDHOUSE_CORPUS is not set");
    let table = std::fs::read_to_string(corpus + "/draughts/rule-positions.tsv").unwrap();
    assert!(table.lines().count() > 1);
    for line in table.lines().skip(1) {
        let fields: Vec<_> = line.split('\t').collect();
        let [variant, case, fen, moves] = fields[..] else { panic!("{line}") };
        let variant = VARIANTS.iter().find(|known| known.info.id.ends_with(variant)).unwrap();
        let rules = variant.rules("").unwrap();
        let absent = [":W", ":B"].into_iter().find(|side| !fen.contains(side));
        let at = parse_position(&rules, &format!("{fen}{}", absent.unwrap_or(""))).unwrap();

        let mut routes: Vec<Vec<Action>> = Vec::new();
        if absent.is_some() {
            let mut steps = List::new();
            rules.list_actions(&at, &mut steps);
            routes.extend(steps.iter().map(|&step| vec![step]));
        } else {
            rules.successors(&at, &mut |route, _| routes.push(route.to_vec()));
        }
        let ends = |action: &Action| rules.side(&at).act(*action).ends();
        let mut found: Vec<_> = (routes.iter())
            .map(|route| [ends(&route[0]).0, ends(route.last().unwrap()).1].to_vec())
            .collect();
        let mut expected: Vec<Vec<_>> = (moves.split(' '))
            .map(|text| text.split(['-', 'x']).map(|n| rules.read_square(n).unwrap()).collect())
            .collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected, "{case}: {fen}");
    }
}
