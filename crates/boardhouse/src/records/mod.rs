//! Reading and writing files of games.
