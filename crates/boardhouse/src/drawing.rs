//! Games as pictures.
