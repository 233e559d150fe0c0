//! Variants and their options, as messages.

use boardhouse::{OptionKind, OptionSpec, Variant};

use crate::proto;

impl From<&Variant> for proto::Variant {
    fn from(variant: &Variant) -> proto::Variant {
        let spec = boardhouse::spec(variant.id(), &[]).expect("the default options are valid");
        proto::Variant {
            id: variant.id().into(),
            aliases: strings(variant.aliases()),
            family: variant.family().into(),
            summary: variant.summary().into(),
            options: variant.options().iter().map(Into::into).collect(),
            title: variant.title().into(),
            rules: strings(variant.rules_in_brief()),
            notations: strings(spec.move_notations()),
            has_draws: spec.has_draws(),
        }
    }
}

impl From<&OptionSpec> for proto::VariantOption {
    fn from(option: &OptionSpec) -> proto::VariantOption {
        let mut described = proto::VariantOption {
            name: option.name.into(),
            description: option.description.into(),
            default_value: option.default.map(|value| value.to_string()),
            ..Default::default()
        };
        match option.kind {
            OptionKind::Flag => described.choices = strings(&["true", "false"]),
            OptionKind::Choice(words) => described.choices = strings(words),
            OptionKind::Integer { min, max } => {
                (described.minimum, described.maximum) = (Some(min.into()), Some(max.into()));
            }
        }
        described
    }
}

fn strings(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.into()).collect()
}
