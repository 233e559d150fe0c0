//! What all of boardhouse's games must satisfy.

use boardhouse_core::contract;

use crate::table::{every_rule_set, rules};

#[test]
fn every_variant_keeps_the_contract_with_every_option() {
    for variant in every_rule_set() {
        println!("{variant}");
        contract::check(&rules(&variant), 12);
    }
}
