//! Documents of a page or a few: a scenario, a club's house rules, the rest of a long card.

mod blocks;
mod figure;
mod flow;
mod pages;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use blocks::Theme;
pub(crate) use pages::lay_out;

use crate::{Drawing, Paper, Pdf, PrintError, Prose, pdf, text::Fonts};

/// Prints a sheet. Nothing on it is ever cut off or left out.
///
/// ```
/// use print::{Block, Fit, Paper, Sheet};
///
/// let sheet = Sheet {
///     title: "House rules".into(),
///     blocks: vec![
///         Block::pairs([("Points", "1500"), ("Tactical Rerolls", "3")]),
///         Block::heading("Before the battle"),
///         Block::checklist(["Place terrain", "Lay the cards face down"]),
///     ],
///     ..Sheet::default()
/// };
/// assert!(print::sheet(&sheet, Paper::A4, Fit::OnePage)?.bytes.starts_with(b"%PDF"));
/// # Ok::<(), print::PrintError>(())
/// ```
pub fn sheet(sheet: &Sheet, paper: Paper, fit: Fit) -> Result<Pdf, PrintError> {
    pdf::write(&sheet.title, paper, lay_out(&Fonts::load()?, sheet, paper, fit))
}

/// A titled document. Any part of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub subtitle: String,
    pub blocks: Vec<Block>,
    /// Small print for the foot of every page. More than three lines of it follow the last block.
    pub footer: String,
}

/// What to do with a sheet that is longer than a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Shrink its type and figures. If it is too long even at 6.5 points, it runs on with a warning.
    OnePage,
    /// Run on over more pages.
    Flow,
}

/// A part of a sheet, as wide as the page or the column that it is in.
#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    /// Stays on the same page as what follows it.
    Heading(Prose),
    Paragraph(Prose),
    /// Keys in bold, each with its value beside it.
    Pairs(Vec<(Prose, Prose)>),
    Table(Table),
    /// Items with a box to tick.
    Checklist(Vec<Prose>),
    /// Columns of equal width, side by side. Those too narrow to read go one below the other.
    Columns(Vec<Vec<Block>>),
    /// A drawing, centred, as large as the width and two fifths of the page's height allow.
    Figure(Drawing),
}

impl Block {
    pub fn heading(text: impl Into<Prose>) -> Self {
        Self::Heading(text.into())
    }

    pub fn paragraph(text: impl Into<Prose>) -> Self {
        Self::Paragraph(text.into())
    }

    pub fn pairs(pairs: impl IntoIterator<Item = (impl Into<Prose>, impl Into<Prose>)>) -> Self {
        Self::Pairs(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub fn checklist(items: impl IntoIterator<Item = impl Into<Prose>>) -> Self {
        Self::Checklist(items.into_iter().map(Into::into).collect())
    }
}

/// Rows of cells that wrap, under headings that are repeated on each page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Table {
    pub columns: Vec<Column>,
    /// A short row is padded with blanks, and a long one adds columns that have no heading.
    pub rows: Vec<Vec<Prose>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new() }
    }

    /// This table, with one more row.
    pub fn row(mut self, cells: impl IntoIterator<Item = impl Into<Prose>>) -> Self {
        self.rows.push(cells.into_iter().map(Into::into).collect());
        self
    }
}

/// A column of a table. Its width follows from what is in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Column {
    pub heading: Prose,
    pub align: Align,
}

impl Column {
    pub fn left(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Left }
    }

    pub fn centre(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Centre }
    }

    pub fn right(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Right }
    }
}

/// Where a line sits in a column that is wider than it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}
