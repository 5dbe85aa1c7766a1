//! A list builder's entries as lines of text, to show beside the cards that were made of them.

use army::{Points, SourceLine};

use super::Selection;

impl Selection {
    /// Its own lines if it was read from text, or else a line for it and for each entry beneath.
    pub(super) fn source_lines(&self) -> Vec<SourceLine> {
        let mut lines = self.source.clone();
        if lines.is_empty() {
            self.outline(0, &mut lines);
        }
        lines
    }

    fn outline(&self, depth: usize, lines: &mut Vec<SourceLine>) {
        let count = if self.number == 1 { String::new() } else { format!("{}x ", self.number) };
        let cost = self.total().filter(|cost| *cost != Points::ZERO);
        let cost = cost.map(|cost| format!(" [{cost}]")).unwrap_or_default();
        let text = format!("{}{count}{}{cost}", "  ".repeat(depth), self.shown_name());
        lines.push(SourceLine::new(None, &text, ""));
        self.children.iter().for_each(|child| child.outline(depth + 1, lines));
    }
}
