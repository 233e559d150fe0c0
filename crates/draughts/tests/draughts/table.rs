//! A game to put questions to, in the players' notation.

use boardhouse_draughts::{Draughts, VARIANTS};

/// The rules of `english`, or with options, of `playtive king_landing=adjacent`.
pub fn rules(variant: &str) -> Draughts {
    let (name, options) = variant.split_once(' ').unwrap_or((variant, ""));
    let id = format!("draughts-{name}");
    VARIANTS.iter().find(|variant| variant.info.id == id).unwrap().rules(options).unwrap()
}

/// Every variant with every choice of its options.
pub fn every_rule_set() -> Vec<String> {
    let name = |id: &str| id.trim_start_matches("draughts-").to_owned();
    let mut all: Vec<_> = VARIANTS[1..].iter().map(|variant| name(variant.info.id)).collect();
    for backward in [false, true] {
        for landing in ["any", "adjacent"] {
            for missed in ["huff", "illegal"] {
                all.push(format!(
                    "playtive men_capture_backward={backward},king_landing={landing},\
                     missed_capture={missed}"
                ));
            }
        }
    }
    all
}
