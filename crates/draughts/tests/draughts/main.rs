//! The rules of draughts, tested through the traits that the rest of boardhouse uses.

mod contract;
mod perft;
mod table;
