//! Search, agents and matches between them.
