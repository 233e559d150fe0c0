//! The options that a program says it has. It would ignore a value that they do not allow.

use std::ops::RangeInclusive;

use boardhouse_catalog::Spec;
use boardhouse_core::{Error, Result, excerpt};

pub(super) struct Parameter {
    pub name: String,
    pub values: AllowedValues,
}

pub(super) enum AllowedValues {
    OneOf(Vec<String>),
    Between(RangeInclusive<f64>),
    Any,
}

impl AllowedValues {
    pub fn flag() -> AllowedValues {
        AllowedValues::OneOf(vec!["true".into(), "false".into()])
    }

    /// A number, if the program has given both of its bounds.
    pub fn between(min: Option<f64>, max: Option<f64>) -> AllowedValues {
        min.zip(max).map_or(AllowedValues::Any, |(min, max)| AllowedValues::Between(min..=max))
    }
}

/// The user's options as the program spells them, and the one that is `needed` for the variant.
pub(super) fn spelled<'a>(
    known: &'a [Parameter],
    given: &'a [(String, String)],
    (spec, needed): (&Spec, Option<(&str, &'a str)>),
) -> Result<Vec<(&'a str, &'a str)>> {
    let refusal = |_| Error::Argument(format!("the program does not play {}", spec.variant().id()));
    let needed = needed.map(|(name, value)| spell(known, name, value).map_err(refusal));
    given.iter().map(|(name, value)| spell(known, name, value)).chain(needed).collect()
}

fn spell<'a>(known: &'a [Parameter], name: &str, value: &'a str) -> Result<(&'a str, &'a str)> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
    let Some(Parameter { name, values }) = known.iter().find(|it| plain(&it.name) == plain(name))
    else {
        let (name, known) = (excerpt(name), listed(known.iter().map(|it| &it.name), ", "));
        return Err(Error::Argument(format!("the program has no option {name}; it has {known}")));
    };
    let allowed = match values {
        AllowedValues::OneOf(all) => match all.iter().find(|it| it.eq_ignore_ascii_case(value)) {
            Some(own) => return Ok((name, own)),
            None => listed(all.iter(), " or "),
        },
        AllowedValues::Between(range) if !value.parse().is_ok_and(|it| range.contains(&it)) => {
            format!("from {} to {}", range.start(), range.end())
        }
        _ => return Ok((name, value)),
    };
    let (name, value) = (excerpt(name), excerpt(value));
    Err(Error::Argument(format!("the program's option {name} must be {allowed}, not {value}")))
}

fn listed<'a>(words: impl Iterator<Item = &'a String>, separator: &str) -> String {
    words.map(|word| excerpt(word)).collect::<Vec<_>>().join(separator)
}
