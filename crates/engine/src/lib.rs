//! the agenda, prompts, answers and undo
