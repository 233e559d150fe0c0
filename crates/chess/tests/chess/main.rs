//! The tests of chess and Chess960, in one binary so that they link once.

mod chess960;
mod contract;
mod cozy;
mod draws;
mod encoding;
mod fen;
mod manual;
mod moves;
mod perft;
mod reported_faults;
mod robustness;
mod support;
