//! Tells when the engine's weights were learned for other rules than it is asked to play.

use boardhouse_catalog::{Family, Spec, by_family};
use boardhouse_engines::{Evaluated, Weights};

use crate::Agent;

impl Agent {
    /// Why it may play these rules less well than usual: `engine` has no weights that were learned
    /// for them.
    pub fn warning(&self, game: &Spec) -> Option<String> {
        if self.name() != "engine" {
            return None;
        }
        let (id, ours) = (game.variant().id(), game.rules_name());
        let learned_for = match self.weights() {
            Some(file) => Some(Weights::learned_for(file)?),
            None if ours == id => return None,
            None => {
                by_family!(game.rules(), it => Weights::built_in_for(it, id)).map(str::to_owned)
            }
        };
        let Some(theirs) = learned_for else {
            return Some(format!("the engine has no weights for {ours}, and plays without any"));
        };
        let is_alike = |other: Spec| by_family!(game.rules(), rules => plays_like(rules, &other));
        (theirs != ours && !Spec::named(&theirs).is_ok_and(is_alike)).then(|| {
            format!("the engine's weights are for {}, not for {ours}", theirs.escape_debug())
        })
    }
}

fn plays_like<R: Evaluated + Family>(rules: &R, other: &Spec) -> bool {
    R::of(other.rules()).is_some_and(|other| rules.shares_weights_with(other))
}
