//! Finding room for words.

use super::{
    Canvas,
    pen::{Frame, Outline, TextStyle, xy},
};
use crate::drawing::{Anchor, Ink, Xy};

/// Words on a slip of paper, which keeps them readable over terrain.
pub(super) struct Label {
    words: String,
    style: TextStyle,
}

impl Label {
    /// Words that are wider than `width` are cut short.
    pub(super) fn new(words: &str, style: TextStyle, width: f32) -> Self {
        Self { words: style.shortened(words.trim(), width), style }
    }

    /// The room that it takes when centred on `centre`.
    pub(super) fn room(&self, centre: Xy) -> Frame {
        Frame { centre, half: xy(self.style.width(&self.words) / 2.0 + 1.5, self.style.size * 0.6) }
    }

    /// The centres that put it just outside `thing`, best first.
    pub(super) fn beside(&self, thing: Frame) -> [Xy; 8] {
        let Xy { x, y } = thing.grown(0.5).half + self.room(thing.centre).half;
        let aside = (x - 2.0 * thing.half.x).max(0.0);
        [
            (0.0, y),
            (0.0, -y),
            (x, 0.0),
            (-x, 0.0),
            (aside, y),
            (-aside, y),
            (aside, -y),
            (-aside, -y),
        ]
        .map(|(x, y)| thing.centre + xy(x, y))
    }
}

impl Canvas {
    /// Keeps words off some room.
    pub(super) fn claim(&mut self, room: Frame) {
        self.taken.push(room);
    }

    /// Claims the room under a straight line.
    pub(super) fn claim_line(&mut self, from: Xy, to: Xy) {
        let steps = ((to - from).length() / 5.0).clamp(1.0, 100.0) as u8;
        for step in 0..=steps {
            let share = f32::from(step) / f32::from(steps);
            self.claim(Frame::round(from + (to - from) * share, 1.5));
        }
    }

    pub(super) fn is_free(&self, room: Frame) -> bool {
        self.view.canvas().holds(room) && !self.taken.iter().any(|taken| taken.overlaps(room))
    }

    /// Writes `label` at the first of `centres` where it covers nothing, if there is one.
    pub(super) fn place(&mut self, label: &Label, centres: impl IntoIterator<Item = Xy>) {
        let free = centres.into_iter().find(|&centre| self.is_free(label.room(centre)));
        if let Some(centre) = free {
            self.write(label, centre);
        }
    }

    /// Writes `label` whatever it covers.
    pub(super) fn write(&mut self, label: &Label, centre: Xy) {
        if !label.words.is_empty() {
            let room = label.room(centre);
            self.claim(room);
            self.marks.push(Outline::default().rect(room).fill(Ink::Paper, 0.88));
            self.marks.push(label.style.write(label.words.as_str(), centre, Anchor::Middle));
        }
    }
}
