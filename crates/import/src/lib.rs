//! army lists as players save them
