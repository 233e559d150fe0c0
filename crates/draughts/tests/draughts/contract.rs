//! What all of boardhouse's games must satisfy.

use boardhouse_core::contract;

use crate::table::{rule_sets, rules};

#[test]
fn every_variant_and_200_random_choices_of_options_keep_the_contract() {
    for variant in rule_sets(200) {
        println!("{variant}");
        contract::check(&rules(&variant), if variant.contains('=') { 2 } else { 8 });
    }
}
