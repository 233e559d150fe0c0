//! The rules and notation of backgammon, against rulebooks and other programs.

mod any_text;
mod checker_play;
mod contract;
mod corpus;
mod cube;
mod encoding;
mod ids;
mod manual;
mod matches;
mod move_text;
mod oracles;
mod support;
