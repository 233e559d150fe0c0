//! The rules of draughts, tested through the traits that the rest of boardhouse uses.

mod any_input;
mod contract;
mod draws;
mod encoding;
mod federations;
mod manuals;
mod notation;
mod options;
mod perft;
mod refusals;
mod reported_faults;
mod table;
mod worst_cases;
