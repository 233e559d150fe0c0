//! The errors for what kernels report.

use boardhouse_catalog::by_family;
use boardhouse_core::{Error, Stepping};
use boardhouse_kernels::jobs::Fault;

use crate::Kernels;

impl Kernels {
    /// The error for a word of the faults other than zero. `action` gives that of a row, if known.
    pub fn error(&self, word: u64, action: impl FnOnce(usize) -> Option<i64>) -> Error {
        let (fault, row) = Fault::read(word);
        let beyond = |what| by_family!(self.spec.rules(), rules => overflow(rules, what, row));
        match fault {
            Fault::IllegalAction => Error::IllegalAction(match action(row) {
                Some(action) => format!("at index {row}: action {action} is not legal here"),
                None => format!(
                    "at index {row}: a CUDA graph gave an illegal action, and has made no step since"
                ),
            }),
            Fault::Overflow => beyond("the game, which has been cut short,"),
            Fault::SearchOverflow => beyond("a position in the search"),
            Fault::Value => Error::Argument(format!(
                "evaluate gave a value that is NaN or huge at index {row}; \
                 values lie between -1 and 1"
            )),
            Fault::Logit => {
                Error::Argument(format!("evaluate gave a logit that is NaN or +inf at index {row}"))
            }
            Fault::Internal => Error::State(format!(
                "the kernel failed at index {row}, which is a bug in boardhouse; make a new batch"
            )),
        }
    }
}

pub(crate) fn overflow(rules: &impl Stepping, what: &str, index: usize) -> Error {
    let (actions, keys) = (rules.most_actions(), rules.most_keys());
    Error::Limit(format!(
        "at index {index}: {what} is beyond what a device holds: {actions} legal actions, \
         {keys} positions that could repeat, or a million jumps to compare captures. \
         A batch without a device has no such bounds"
    ))
}
