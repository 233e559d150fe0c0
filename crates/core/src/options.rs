use std::fmt;

use crate::{Error, Result, excerpt};

/// An option that a variant takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// Its name, such as `seeds_per_pit`.
    pub name: &'static str,
    /// What it does, in one sentence.
    pub description: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    /// Its value when none is given, unless it may stay unset.
    pub default: Option<OptionValue>,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// True or false.
    Flag,
    /// A whole number.
    Integer {
        /// The lowest allowed.
        min: u32,
        /// The highest allowed.
        max: u32,
    },
    /// One of these words.
    Choice(&'static [&'static str]),
}

/// The value of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OptionValue {
    /// True or false.
    Flag(bool),
    /// A whole number.
    Integer(u32),
    /// A word.
    Choice(&'static str),
}

impl OptionSpec {
    /// The version of the actions and observations. Every variant has this option.
    #[doc(hidden)]
    pub const ENCODING: OptionSpec = OptionSpec::integer(
        "encoding",
        1..=1,
        Some(1),
        "The version of the action numbers and observations.",
    );

    /// An option that is true or false.
    #[doc(hidden)]
    pub const fn flag(name: &'static str, default: bool, description: &'static str) -> OptionSpec {
        let default = Some(OptionValue::Flag(default));
        OptionSpec { name, description, kind: OptionKind::Flag, default }
    }

    /// An option that is a number in `range`.
    #[doc(hidden)]
    pub const fn integer(
        name: &'static str,
        range: std::ops::RangeInclusive<u32>,
        default: Option<u32>,
        description: &'static str,
    ) -> OptionSpec {
        let kind = OptionKind::Integer { min: *range.start(), max: *range.end() };
        let default = match default {
            Some(number) => Some(OptionValue::Integer(number)),
            None => None,
        };
        OptionSpec { name, description, kind, default }
    }

    /// An option that is one of `words`. The first is the default.
    #[doc(hidden)]
    pub const fn choice(
        name: &'static str,
        words: &'static [&'static str],
        description: &'static str,
    ) -> OptionSpec {
        let default = Some(OptionValue::Choice(words[0]));
        OptionSpec { name, description, kind: OptionKind::Choice(words), default }
    }

    fn read(&self, text: &str) -> Result<OptionValue> {
        let word = text.trim().to_ascii_lowercase();
        let value = match self.kind {
            OptionKind::Flag => word.parse().ok().map(OptionValue::Flag),
            OptionKind::Integer { min, max } => {
                word.parse().ok().filter(|n| (min..=max).contains(n)).map(OptionValue::Integer)
            }
            OptionKind::Choice(words) => {
                words.iter().copied().find(|&known| known == word).map(OptionValue::Choice)
            }
        };
        value.ok_or_else(|| {
            let (name, kind, text) = (self.name, self.kind, excerpt(text));
            Error::Option(format!("option {name} must be {kind}, not {text}"))
        })
    }
}

impl fmt::Display for OptionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionKind::Flag => f.write_str("true or false"),
            OptionKind::Integer { min, max } if min == max => write!(f, "{min}"),
            OptionKind::Integer { min, max } => write!(f, "a whole number from {min} to {max}"),
            OptionKind::Choice(words) => f.write_str(&words.join(" or ")),
        }
    }
}

impl fmt::Display for OptionValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            OptionValue::Flag(flag) => flag.fmt(f),
            OptionValue::Integer(number) => number.fmt(f),
            OptionValue::Choice(word) => word.fmt(f),
        }
    }
}

/// The checked values of a variant's options, defaults included.
#[derive(Clone, Debug)]
pub struct Options(Vec<Setting>);

#[derive(Clone, Debug)]
struct Setting {
    spec: &'static OptionSpec,
    value: Option<OptionValue>,
    given: bool,
}

impl Options {
    pub(crate) fn resolve(
        variant: &str,
        specs: &'static [OptionSpec],
        given: &[(String, String)],
    ) -> Result<Options> {
        let mut settings: Vec<_> =
            specs.iter().map(|spec| Setting { spec, value: spec.default, given: false }).collect();
        for (name, text) in given {
            let wanted = name.trim().to_ascii_lowercase().replace('-', "_");
            let Some(setting) = settings.iter_mut().find(|known| known.spec.name == wanted) else {
                let known = specs.iter().map(|spec| spec.name).collect::<Vec<_>>().join(", ");
                let name = excerpt(name);
                return Err(Error::Option(format!(
                    "{variant} has no option {name}; its options are {known}"
                )));
            };
            let value = Some(setting.spec.read(text)?);
            if setting.given && setting.value != value {
                return Err(Error::Option(format!("option {wanted} is given two values")));
            }
            (setting.value, setting.given) = (value, true);
        }
        Ok(Options(settings))
    }

    /// Every option that has a value, in the variant's order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, OptionValue)> + '_ {
        self.0.iter().filter_map(|setting| Some((setting.spec.name, setting.value?)))
    }

    /// The value of an option, if the variant has it and it is set.
    pub fn get(&self, name: &str) -> Option<OptionValue> {
        self.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// Whether a flag is true.
    pub fn flag(&self, name: &str) -> bool {
        self.is(name, OptionValue::Flag(true))
    }

    /// Whether an option has this value.
    pub fn is(&self, name: &str, value: OptionValue) -> bool {
        self.get(name) == Some(value)
    }

    /// The value of an integer option.
    pub fn integer(&self, name: &str) -> Option<u32> {
        match self.get(name) {
            Some(OptionValue::Integer(number)) => Some(number),
            _ => None,
        }
    }

    /// Whether the user chose this option's value.
    pub fn is_given(&self, name: &str) -> bool {
        self.0.iter().any(|setting| setting.spec.name == name && setting.given)
    }

    /// Takes over a value that the position states, unless the user gave another.
    pub fn adopt(&mut self, name: &str, value: OptionValue) -> Result<()> {
        for setting in self.0.iter_mut().filter(|setting| setting.spec.name == name) {
            if setting.spec.read(&value.to_string()).is_err() {
                let kind = setting.spec.kind;
                return Err(Error::Position(format!("{name} must be {kind}, not {value}")));
            }
            if let Some(given) = setting.value.filter(|&given| setting.given && given != value) {
                return Err(Error::Option(format!(
                    "option {name} is {given}, but the position has {value}"
                )));
            }
            setting.value = Some(value);
        }
        Ok(())
    }
}
