//! Documents of a page or a few: a scenario, a club's house rules, the rest of a long card.

mod blocks;
mod figure;
mod flow;
mod pages;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use blocks::Theme;
use draw::Drawing;
pub(crate) use pages::lay_out;

use crate::{Paper, Pdf, PrintError, Prose, pdf, text::Fonts};

/// Prints a sheet. Nothing on it is ever cut off or left out.
pub(crate) fn sheet(sheet: &Sheet, paper: Paper, fit: Fit) -> Result<Pdf, PrintError> {
    pdf::write(&sheet.title, paper, lay_out(&Fonts::load()?, sheet, paper, fit))
}

/// A titled document. Any part of it may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) blocks: Vec<Block>,
    /// Small print for the foot of every page. More than three lines of it follow the last block.
    pub(crate) footer: String,
}

/// What to do with a sheet that is longer than a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fit {
    /// Shrink its type and figures. If it is too long even at 6.5 points, it runs on with a warning.
    OnePage,
    /// Run on over more pages.
    Flow,
}

/// A part of a sheet, as wide as the page or the column that it is in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Block {
    /// Stays on the same page as what follows it.
    Heading(Prose),
    Paragraph(Prose),
    /// Keys in bold, each with its value beside it.
    Pairs(Vec<(Prose, Prose)>),
    Table(TextTable),
    /// Items with a box to tick.
    Checklist(Vec<Prose>),
    /// Columns of equal width, side by side. Those too narrow to read go one below the other.
    Columns(Vec<Vec<Block>>),
    /// A drawing, centred, as large as the width and two fifths of the page's height allow.
    Figure(Drawing),
}

impl Block {
    pub(crate) fn heading(text: impl Into<Prose>) -> Self {
        Self::Heading(text.into())
    }

    pub(crate) fn paragraph(text: impl Into<Prose>) -> Self {
        Self::Paragraph(text.into())
    }

    pub(crate) fn pairs(
        pairs: impl IntoIterator<Item = (impl Into<Prose>, impl Into<Prose>)>,
    ) -> Self {
        Self::Pairs(pairs.into_iter().map(|(key, value)| (key.into(), value.into())).collect())
    }

    pub(crate) fn table(
        columns: impl IntoIterator<Item = Column>,
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Prose>>>,
    ) -> Self {
        let rows = rows.into_iter().map(|cells| cells.into_iter().map(Into::into).collect());
        Self::Table(TextTable { columns: columns.into_iter().collect(), rows: rows.collect() })
    }

    /// A table whose first column is flush left, and whose others are centred.
    pub(crate) fn figures(
        corner: &str,
        headings: impl IntoIterator<Item: Into<Prose>>,
        rows: impl IntoIterator<Item: IntoIterator<Item: Into<Prose>>>,
    ) -> Self {
        let columns = headings.into_iter().map(Column::centre);
        Self::table([Column::left(corner)].into_iter().chain(columns), rows)
    }

    pub(crate) fn checklist(items: impl IntoIterator<Item = impl Into<Prose>>) -> Self {
        Self::Checklist(items.into_iter().map(Into::into).collect())
    }
}

/// Rows of cells that wrap, under headings that are repeated on each page.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TextTable {
    pub(crate) columns: Vec<Column>,
    /// A short row is padded with blanks, and a long one adds columns that have no heading.
    pub(crate) rows: Vec<Vec<Prose>>,
}

/// A column of a table. Its width follows from what is in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Column {
    pub(crate) heading: Prose,
    pub(crate) align: Align,
}

impl Column {
    pub(crate) fn left(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Left }
    }

    pub(crate) fn centre(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Centre }
    }

    pub(crate) fn right(heading: impl Into<Prose>) -> Self {
        Self { heading: heading.into(), align: Align::Right }
    }
}

/// Where a line sits in a column that is wider than it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Align {
    #[default]
    Left,
    Centre,
    Right,
}
