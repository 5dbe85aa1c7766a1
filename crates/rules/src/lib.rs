//! the editions and the house-rule systems
