//! the dice trait, seeded and enumerated dice, and distributions
