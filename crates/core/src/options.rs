//! Options of variants, agents and searches, read from text.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Error, Result, excerpt};

/// An option that a variant takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    /// Its name, such as `seeds_per_pit`.
    pub name: &'static str,
    /// What it does, in one sentence.
    pub description: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    /// Its value when none is given, unless it may stay unset.
    pub default: Option<OptionValue>,
    /// Whether a model that was made for one value is refused for the others.
    #[doc(hidden)]
    pub binds_models: bool,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        OptionSpec { name, description, kind: OptionKind::Flag, default, binds_models: true }
    }

    /// An option that is a number in `range`.
    #[doc(hidden)]
    pub const fn integer(
        name: &'static str,
        range: RangeInclusive<u32>,
        default: Option<u32>,
        description: &'static str,
    ) -> OptionSpec {
        let kind = OptionKind::Integer { min: *range.start(), max: *range.end() };
        let default = match default {
            Some(number) => Some(OptionValue::Integer(number)),
            None => None,
        };
        OptionSpec { name, description, kind, default, binds_models: true }
    }

    /// The same option with no value unless it is given, so that the options of stored games stay
    /// as they were before it was added.
    #[doc(hidden)]
    pub const fn unset_by_default(self) -> OptionSpec {
        OptionSpec { default: None, ..self }
    }

    /// The same option, for one that only picks the start or says who declares a draw.
    #[doc(hidden)]
    pub const fn for_any_model(self) -> OptionSpec {
        OptionSpec { binds_models: false, ..self }
    }

    /// An option that is one of `words`. The first is the default.
    #[doc(hidden)]
    pub const fn choice(
        name: &'static str,
        words: &'static [&'static str],
        description: &'static str,
    ) -> OptionSpec {
        let default = Some(OptionValue::Choice(words[0]));
        OptionSpec {
            name,
            description,
            kind: OptionKind::Choice(words),
            default,
            binds_models: true,
        }
    }

    fn parse(&self, word: &str) -> Option<OptionValue> {
        match self.kind {
            OptionKind::Flag => word.parse().ok().map(OptionValue::Flag),
            OptionKind::Integer { min, max } => {
                word.parse().ok().filter(|n| (min..=max).contains(n)).map(OptionValue::Integer)
            }
            OptionKind::Choice(words) => {
                words.iter().copied().find(|&known| known == word).map(OptionValue::Choice)
            }
        }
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
#[derive(Clone, Debug, PartialEq)]
pub struct Options(Vec<Setting>);

#[derive(Clone, Debug)]
struct Setting {
    spec: &'static OptionSpec,
    value: Option<OptionValue>,
    given: bool,
}

impl PartialEq for Setting {
    fn eq(&self, other: &Setting) -> bool {
        (self.spec.name, self.value, self.given) == (other.spec.name, other.value, other.given)
    }
}

impl Options {
    pub(crate) fn resolve(
        variant: &str,
        specs: &'static [OptionSpec],
        given: &[(String, String)],
    ) -> Result<Options> {
        if given.is_empty() {
            let by_default =
                |spec: &'static OptionSpec| Setting { spec, value: spec.default, given: false };
            return Ok(Options(specs.iter().map(by_default).collect()));
        }
        let mut given = GivenOptions::new(variant, given, Error::Option);
        let settle = |spec: &'static OptionSpec| {
            let chosen =
                given.read(spec.name, spec.kind, |text| spec.parse(&text.to_lowercase()))?;
            Ok(Setting { spec, value: chosen.or(spec.default), given: chosen.is_some() })
        };
        let settings = specs.iter().map(settle).collect::<Result<_>>()?;
        given.finish().map(|()| Options(settings))
    }

    /// Every option that has a value, in the variant's order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, OptionValue)> + '_ {
        self.0.iter().filter_map(|setting| Some((setting.spec.name, setting.value?)))
    }

    /// The value of an option, if the variant has it and it is set.
    pub fn get(&self, name: &str) -> Option<OptionValue> {
        self.0.iter().find(|setting| setting.spec.name == name)?.value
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
            if setting.spec.parse(&value.to_string()).is_none() {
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

/// The options that a user gave to one owner. Each is taken out as it is read.
pub struct GivenOptions<'a> {
    owner: &'a str,
    unread: Vec<(String, &'a str)>,
    known: Vec<&'static str>,
    refuse: fn(String) -> Error,
}

impl<'a> GivenOptions<'a> {
    /// `refuse` makes an error of what is wrong with one.
    pub fn new<S: AsRef<str>>(
        owner: &'a str,
        given: &'a [(S, S)],
        refuse: fn(String) -> Error,
    ) -> GivenOptions<'a> {
        let tidy = |name: &S| name.as_ref().trim().to_lowercase().replace('-', "_");
        let unread = given.iter().map(|(name, value)| (tidy(name), value.as_ref().trim()));
        GivenOptions { owner, unread: unread.collect(), known: Vec::new(), refuse }
    }

    /// The value of an option, if it was given. `parse` accepts those that are `expected`.
    pub fn read<T: PartialEq>(
        &mut self,
        name: &'static str,
        expected: impl fmt::Display,
        parse: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.known.push(name);
        let mut value = None;
        for (_, text) in self.unread.extract_if(.., |(given, _)| given == name) {
            let refusal = || format!("option {name} must be {expected}, not {}", excerpt(text));
            let parsed = parse(text).ok_or_else(refusal).map_err(self.refuse)?;
            if value.is_some_and(|earlier| earlier != parsed) {
                return Err((self.refuse)(format!("option {name} is given two values")));
            }
            value = Some(parsed);
        }
        Ok(value)
    }

    /// An option that is a number in `range`.
    pub fn number<T>(&mut self, name: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + fmt::Display,
    {
        let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
        let expected = format!("a {kind} from {} to {}", range.start(), range.end());
        self.read(name, expected, |text| text.parse().ok().filter(|n| range.contains(n)))
    }

    /// An option that is true or false.
    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.read(name, OptionKind::Flag, |text| text.to_lowercase().parse().ok())
    }

    /// Takes all that nothing has read, except `kept`, for an owner that passes them on.
    pub fn all_but(&mut self, kept: &str) -> Vec<(String, String)> {
        let rest = self.unread.extract_if(.., |(name, _)| name != kept);
        rest.map(|(name, value)| (name, value.to_owned())).collect()
    }

    /// Refuses any option that nothing has read.
    pub fn finish(self) -> Result<()> {
        let Some((name, _)) = self.unread.first() else { return Ok(()) };
        let (owner, name, known) = (self.owner, excerpt(name), self.known.join(", "));
        Err((self.refuse)(format!("{owner} has no option {name}; its options are {known}")))
    }
}
