/// The rule that an illegal move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BrokenRule {
    /// A stable name for programs, such as `capture_is_compulsory`.
    pub name: &'static str,
    /// The rule in words, such as "capture is compulsory".
    pub explanation: &'static str,
}

impl BrokenRule {
    /// Names a rule.
    #[doc(hidden)]
    pub const fn new(name: &'static str, explanation: &'static str) -> BrokenRule {
        BrokenRule { name, explanation }
    }
}
