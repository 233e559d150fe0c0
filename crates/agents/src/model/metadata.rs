//! What a model's metadata says that it is for.

use boardhouse_batch::MAX_HISTORY;
use boardhouse_catalog::{Spec, spec, variant};
use boardhouse_core::{Result, excerpt};
use serde_json::{Map, Value};

use super::refusal;

pub(super) struct Metadata {
    variant: Option<&'static str>,
    options: Vec<(String, String)>,
    /// The positions that an observation stacks.
    pub history: usize,
}

impl Metadata {
    pub fn read(stated: &rten::ModelMetadata) -> Result<Metadata> {
        let history = stated.get("boardhouse.history").unwrap_or("1");
        let history = (history.parse().ok().filter(|it| (1..=MAX_HISTORY).contains(it)))
            .ok_or_else(|| refusal(format!("its boardhouse.history is {}", excerpt(history))))?;
        let variant = stated.get("boardhouse.variant").map(variant).transpose().map_err(refusal)?;
        let options: Map<_, _> = serde_json::from_str(
            stated.get("boardhouse.options").unwrap_or("{}"),
        )
        .map_err(|cause| refusal(format!("its boardhouse.options are no JSON object ({cause})")))?;
        let as_text = |(name, value)| match value {
            Value::Null => None,
            Value::String(text) => Some((name, text)),
            other => Some((name, other.to_string())),
        };
        let options = options.into_iter().filter_map(as_text).collect();
        Ok(Metadata { variant: variant.map(|it| it.id()), options, history })
    }

    /// Why the model is not for this `game`, if it says so. An option that it omits may have any value.
    pub fn mismatch(&self, game: &Spec) -> Option<String> {
        let id = game.variant().id();
        if let Some(own) = self.variant.filter(|&own| own != id) {
            return Some(format!("it is for {own}"));
        }
        let mut options: Vec<_> =
            game.options().iter().map(|(name, value)| (*name, value.to_string())).collect();
        options.retain(|(name, _)| !self.options.iter().any(|(own, _)| own == name));
        options.extend(self.options.iter().map(|(name, value)| (&**name, value.clone())));
        let options: Vec<_> = options.iter().map(|(name, value)| (*name, &**value)).collect();
        let own = match spec(id, &options) {
            Ok(own) => own,
            Err(cause) => return Some(format!("its boardhouse.options do not fit ({cause})")),
        };
        let binds =
            |name| game.variant().options().iter().any(|it| it.name == name && it.binds_models);
        let differing: Vec<_> = (own.options().into_iter())
            .filter(|option| binds(option.0) && !game.options().contains(option))
            .map(|(name, value)| format!("{name}={value}"))
            .collect();
        (!differing.is_empty()).then(|| format!("it is for {}", differing.join(",")))
    }
}
