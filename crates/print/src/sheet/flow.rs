//! Content set to a width but not yet divided into pages.

use std::{collections::VecDeque, rc::Rc};

use crate::{Align, page::Mark, text::Run};

/// A slice of content that no page break may cut: a line of text, or a figure.
#[derive(Clone, Debug, Default)]
pub(crate) struct Strip {
    /// Space above it, except at the top of a page.
    pub(crate) gap: f64,
    pub(crate) height: f64,
    /// Measured from its own top left corner.
    pub(crate) marks: Vec<Mark>,
    /// Whether it should share a page with the next strip.
    pub(crate) keep: bool,
    /// What goes above it if it starts a page: its table's headings.
    pub(crate) header: Option<Rc<Strip>>,
}

impl Strip {
    /// A line of text, set from the left.
    pub(crate) fn line(run: Run, indent: f64) -> Self {
        let height = run.style.line_height();
        Self { height, marks: vec![run.place((indent, 0.0), 0.0, Align::Left)], ..Self::default() }
    }
}

#[derive(Debug)]
enum Piece {
    Strip(Strip),
    /// Flows side by side, each with its distance from the left.
    Columns {
        gap: f64,
        columns: Vec<(f64, Flow)>,
    },
}

impl Piece {
    fn gap(&self) -> f64 {
        match self {
            Self::Strip(Strip { gap, .. }) | Self::Columns { gap, .. } => *gap,
        }
    }

    fn height(&self) -> f64 {
        match self {
            Self::Strip(strip) => strip.height,
            Self::Columns { columns, .. } => tallest(columns, Flow::height),
        }
    }
}

fn tallest(columns: &[(f64, Flow)], measure: impl Fn(&Flow) -> f64) -> f64 {
    columns.iter().map(|(_, flow)| measure(flow)).fold(0.0, f64::max)
}

/// Strips and columns, from top to bottom.
#[derive(Debug, Default)]
pub(crate) struct Flow(VecDeque<Piece>);

impl Flow {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The space that it leaves between itself and whatever is above.
    pub(crate) fn gap(&self) -> f64 {
        self.0.front().map_or(0.0, Piece::gap)
    }

    /// Its height on a page that is long enough for all of it.
    pub(crate) fn height(&self) -> f64 {
        self.0.iter().map(|piece| piece.gap() + piece.height()).sum::<f64>() - self.gap()
    }

    /// Adds strips below, the first of them after a gap.
    pub(crate) fn add(&mut self, gap: f64, strips: Vec<Strip>) {
        for (index, strip) in strips.into_iter().enumerate() {
            self.0.push_back(Piece::Strip(if index == 0 { Strip { gap, ..strip } } else { strip }));
        }
    }

    /// Adds flows side by side, each at its distance from the left.
    pub(crate) fn add_columns(&mut self, columns: Vec<(f64, Self)>) {
        if columns.iter().any(|(_, flow)| !flow.is_empty()) {
            self.0.push_back(Piece::Columns { gap: tallest(&columns, Self::gap), columns });
        }
    }

    /// Takes as much as fits a page of `height`, and always something unless the flow is empty.
    pub(crate) fn take_page(&mut self, height: f64) -> Vec<Mark> {
        self.take(height, height).0
    }

    /// Takes what fits in the `room` that is left of a `page`, and says how much of that it fills.
    fn take(&mut self, room: f64, page: f64) -> (Vec<Mark>, f64) {
        let (mut marks, mut used) = (Vec::new(), 0.0);
        while let Some(gap) = self.0.front().map(Piece::gap) {
            let first = marks.is_empty();
            let top = if first { 0.0 } else { used + gap };
            let page_is_blank = first && room >= page;
            if top + self.next_bundle(page) > room && !page_is_blank {
                break;
            }
            match self.0.pop_front() {
                Some(Piece::Strip(strip)) => {
                    used = top;
                    if let Some(header) = strip.header.filter(|_| first) {
                        marks.push(Mark::at((0.0, used), header.marks.clone()));
                        used += header.height;
                    }
                    marks.push(Mark::at((0.0, used), strip.marks));
                    used += strip.height;
                }
                Some(Piece::Columns { gap, mut columns }) => {
                    for (left, column) in &mut columns {
                        let (taken, height) = column.take(room - top, page);
                        marks.push(Mark::at((*left, top), taken));
                        used = f64::max(used, top + height);
                    }
                    if columns.iter().any(|(_, column)| !column.is_empty()) {
                        self.0.push_front(Piece::Columns { gap, columns });
                        break;
                    }
                }
                None => break,
            }
        }
        (marks, used)
    }

    /// The height of the next piece and those that it keeps with. A bundle of more than half a
    /// `page` is broken up, rather than leave that much blank.
    fn next_bundle(&self, page: f64) -> f64 {
        let (mut total, mut alone) = (-self.gap(), None);
        for piece in &self.0 {
            let (height, keep) = match piece {
                Piece::Strip(strip) => (strip.height, strip.keep),
                Piece::Columns { columns, .. } => {
                    (tallest(columns, |column| column.next_bundle(page)), false)
                }
            };
            let alone = *alone.get_or_insert(height);
            total += piece.gap() + height;
            if total > page / 2.0 {
                return alone;
            } else if !keep {
                break;
            }
        }
        total
    }
}
