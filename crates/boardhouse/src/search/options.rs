//! Reading the options of an agent or a search from text.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use boardhouse_core::excerpt;

use crate::{Error, Result};

/// The options given to one agent or search. Each is taken out as it is read.
pub(super) struct GivenOptions<'a> {
    owner: &'a str,
    unread: Vec<(String, &'a str)>,
    known: Vec<&'static str>,
}

impl<'a> GivenOptions<'a> {
    pub fn new(owner: &'a str, given: &[(&str, &'a str)]) -> GivenOptions<'a> {
        let tidy = |&(name, value): &(&str, &'a str)| (name.trim().to_lowercase(), value.trim());
        GivenOptions { owner, unread: given.iter().map(tidy).collect(), known: Vec::new() }
    }

    pub fn text(&mut self, name: &'static str) -> Result<Option<&'a str>> {
        self.known.push(name);
        let mut values = self.unread.extract_if(.., |(given, _)| given == name).map(|pair| pair.1);
        let value = values.next();
        if values.any(|other| Some(other) != value) {
            return Err(Error::Argument(format!("option {name} is given two values")));
        }
        Ok(value)
    }

    pub fn number<T>(&mut self, name: &'static str, range: RangeInclusive<T>) -> Result<Option<T>>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.text(name)? else { return Ok(None) };
        match text.parse().ok().filter(|number| range.contains(number)) {
            None => {
                let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
                let (min, max, text) = (range.start(), range.end(), excerpt(text));
                let message = format!("{name} must be a {kind} from {min} to {max}, not {text}");
                Err(Error::Argument(message))
            }
            number => Ok(number),
        }
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        let refuse = |text| format!("{name} must be true or false, not {}", excerpt(text));
        let read = |text: &'a str| text.to_lowercase().parse().map_err(|_| refuse(text));
        self.text(name)?.map(read).transpose().map_err(Error::Argument)
    }

    /// The time limit for one move.
    pub fn seconds(&mut self) -> Result<Option<Duration>> {
        Ok(self.number("seconds", 0.001..=86_400.0)?.map(Duration::from_secs_f64))
    }

    /// Refuses any option that nothing has read.
    pub fn finish(self) -> Result<()> {
        let Some((name, _)) = self.unread.first() else { return Ok(()) };
        let (owner, name, known) = (self.owner, excerpt(name), self.known.join(", "));
        Err(Error::Argument(format!("{owner} has no option {name}; its options are {known}")))
    }
}
