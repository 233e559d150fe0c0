//! The contract that every variant keeps.

use boardhouse_chess::VARIANTS;
use boardhouse_core::contract;

#[test]
fn every_variant_keeps_the_contract() {
    for variant in VARIANTS {
        for options in ["", "draws=claim"] {
            contract::check(&variant.rules(options).unwrap(), 2);
        }
    }
}
