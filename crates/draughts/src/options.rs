//! The rules that every variant lets a user change.

use boardhouse_core::{Error, OptionSpec, OptionValue, Options, Result};

use crate::priority::Priority;
use crate::rule_set::{Goal, King, RuleSet};

/// In the order of [`Priority::ALL`].
const PRIORITIES: &[&str] =
    &["free", "most_pieces", "most_value", "king_first", "spanish", "italian"];
/// In the order of [`Goal::ALL`].
const GOALS: &[&str] = &["capture_all", "lose_all", "first_king"];

const fn choice(
    name: &'static str,
    words: &'static [&'static str],
    default: usize,
    description: &'static str,
) -> OptionSpec {
    let default = Some(OptionValue::Choice(words[default]));
    OptionSpec { default, ..OptionSpec::choice(name, words, description) }
}

impl RuleSet {
    /// The options, with these rules as their defaults.
    pub(crate) const fn options(&self) -> [OptionSpec; 9] {
        [
            OptionSpec::flag(
                "men_capture_backward",
                self.men_capture_backward,
                "Whether men may also capture backward.",
            ),
            OptionSpec::flag(
                "flying_kings",
                !matches!(self.king, King::Short),
                "Whether a king moves and captures at any distance.",
            ),
            choice(
                "king_landing",
                &["any", "adjacent"],
                matches!(self.king, King::FlyingWithShortLanding) as usize,
                "Whether a flying king lands on any free square beyond the piece it jumps, or \
                 right behind it.",
            ),
            choice(
                "missed_capture",
                &["huff", "illegal"],
                !self.huffing as usize,
                "Whether passing up a capture costs the mover a piece, or is not allowed.",
            ),
            choice(
                "capture_priority",
                PRIORITIES,
                self.priority as usize,
                "Which of several captures must be chosen.",
            ),
            OptionSpec::flag(
                "crowned_in_passing",
                self.crowned_in_passing,
                "Whether a man that touches the far row in mid-capture goes on as a king.",
            ),
            OptionSpec::integer(
                "rows",
                1..=self.grid.most_rows() as u32,
                Some(self.rows as u32),
                "The rows of men that each side starts with.",
            )
            .for_any_model(),
            choice(
                "goal",
                GOALS,
                self.goal as usize,
                "What wins: leaving the other side without a move, having no move oneself, or \
                 making the first king.",
            ),
            OptionSpec::ENCODING,
        ]
    }

    /// These rules as `options` change them.
    pub(crate) fn with(self, options: &Options) -> Result<RuleSet> {
        let is = |name, word| options.is(name, OptionValue::Choice(word));
        let place = |name, words: &[&'static str]| {
            words.iter().position(|word| is(name, word)).expect("the option has a default")
        };
        let refuse = |cause: String| Err(Error::Option(cause));
        let king = match (options.flag("flying_kings"), is("king_landing", "adjacent")) {
            (true, true) => King::FlyingWithShortLanding,
            (true, false) => King::Flying,
            (false, false) => King::Short,
            (false, true) => {
                return refuse("option king_landing=adjacent needs flying_kings=true".into());
            }
        };
        let rules = RuleSet {
            men_capture_backward: options.flag("men_capture_backward"),
            king,
            huffing: is("missed_capture", "huff"),
            priority: Priority::ALL[place("capture_priority", PRIORITIES)],
            crowned_in_passing: options.flag("crowned_in_passing"),
            rows: options.integer("rows").expect("the option has a default") as u8,
            goal: Goal::ALL[place("goal", GOALS)],
            ..self
        };
        if rules.huffing && rules.priority != Priority::Free {
            return refuse(format!(
                "option missed_capture=huff lets any capture be passed up, so it needs \
                 capture_priority=free, not {}",
                PRIORITIES[rules.priority as usize]
            ));
        }
        if rules.huffing && rules.goal == Goal::LoseAll {
            return refuse(
                "option goal=lose_all needs missed_capture=illegal, since a huff would be a reward"
                    .into(),
            );
        }
        Ok(rules)
    }
}
