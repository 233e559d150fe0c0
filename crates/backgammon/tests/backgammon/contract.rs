//! The contract that every variant keeps.

use boardhouse_backgammon::VARIANTS;
use boardhouse_core::contract;

fn check_every_variant(options: &str, games: u64) {
    for variant in VARIANTS {
        contract::check(&variant.rules(options).unwrap(), games);
    }
}

#[test]
fn cubeless_games_keep_the_contract() {
    check_every_variant("cube=false", 3);
}

#[test]
fn money_games_keep_the_contract() {
    check_every_variant("", 20);
    check_every_variant("jacoby=true,beavers=true,max_cube=8", 20);
    check_every_variant("beavers=true,raccoons=true,max_cube=32", 40);
}

#[test]
fn matches_keep_the_contract() {
    check_every_variant("match_length=3", 3);
    check_every_variant("match_length=5,crawford=false", 2);
}
