//! What a player said beside its moves, and what that cost.

use std::fmt;
use std::ops::AddAssign;

/// The most times that a player may be asked again for one move.
pub(crate) const MAX_RETRIES: u32 = 100;

/// The answers of a language model or a function. It is all zero for other players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// Every try counts.
    pub answers: u64,
    /// Those that were unreadable, illegal or ambiguous.
    pub illegal_answers: u64,
    /// The tokens of the requests, as the endpoint counts them.
    pub prompt_tokens: u64,
    /// Those of the replies, with their reasoning.
    pub completion_tokens: u64,
}

impl Usage {
    /// Whether it has anything to report: an illegal answer, or tokens.
    pub fn is_notable(&self) -> bool {
        *self != Usage { answers: self.answers, ..Usage::default() }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Usage) {
        self.answers += other.answers;
        self.illegal_answers += other.illegal_answers;
        // An endpoint can claim any number.
        self.prompt_tokens = self.prompt_tokens.saturating_add(other.prompt_tokens);
        self.completion_tokens = self.completion_tokens.saturating_add(other.completion_tokens);
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Usage { answers, illegal_answers, prompt_tokens, completion_tokens } = *self;
        let percent = 100.0 * illegal_answers as f64 / answers.max(1) as f64;
        write!(f, "{illegal_answers} of {answers} answers illegal ({percent:.1}%)")?;
        if prompt_tokens > 0 || completion_tokens > 0 {
            write!(f, ", {prompt_tokens} prompt and {completion_tokens} completion tokens")?;
        }
        Ok(())
    }
}

/// What came with one choice of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remarks {
    /// For the game's record.
    pub comment: String,
    /// For the match's result.
    pub usage: Usage,
}

impl Remarks {
    pub(crate) fn accept(&mut self, reply: &str) {
        self.usage.answers += 1;
        self.comment += reply.trim();
    }

    pub(crate) fn refuse(&mut self, reply: &str, refusal: &str) {
        self.accept(reply);
        self.usage.illegal_answers += 1;
        self.comment += &format!("\n(Refused: {refusal})\n");
    }
}
