//! seats, tokens and storage
