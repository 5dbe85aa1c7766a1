//! A look through an OpenDocument workbook before calamine reads it.
//!
//! The format can say that a cell or a row is repeated, and calamine makes every copy at once, so a
//! tiny file could fill the memory. Calamine does not tell which cells are merged either.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};

use super::workbook::{Merge, Room, damaged};
use crate::Rejected;

/// The merged cells of each sheet in turn, if all of the sheets fit within the limits.
pub(super) fn survey(content: &str) -> Result<Vec<Vec<Merge>>, Rejected> {
    let mut reader = Reader::from_str(content);
    reader.config_mut().expand_empty_elements = true;
    let mut survey = Survey::default();
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => survey.open(&tag)?,
            Event::Text(text) => survey.add_text(text.len())?,
            Event::GeneralRef(_) => survey.add_text(1)?,
            Event::Eof => return Ok(survey.merges),
            _ => {}
        }
    }
}

#[derive(Default)]
struct Survey {
    room: Room,
    merges: Vec<Vec<Merge>>,
    /// The rows that the current one stands for, and the columns that the current cell does.
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
    /// How far down and across the sheet has values, and whether the current cell has one.
    extent: [usize; 2],
    has_value: bool,
}

impl Survey {
    fn open(&mut self, tag: &BytesStart<'_>) -> Result<(), Rejected> {
        let after =
            |end: usize, repeats| Ok::<_, Rejected>(end..end.saturating_add(count(tag, repeats)?));
        match tag.name().as_ref() {
            "table:table" => {
                self.merges.push(Vec::new());
                (self.rows, self.extent, self.has_value) = (0..0, [0; 2], false);
            }
            "table:table-row" => {
                self.rows = after(self.rows.end, "table:number-rows-repeated")?;
                (self.columns, self.has_value) = (0..0, false);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                // Blank cells take up room unless they are the last of their row.
                self.room.take(self.columns.len(), 0)?;
                self.columns = after(self.columns.end, "table:number-columns-repeated")?;
                self.open_cell(tag)?;
            }
            "text:s" => self.add_text(count(tag, "text:c")?)?,
            _ => self.add_text(1)?,
        }
        Ok(())
    }

    fn open_cell(&mut self, tag: &BytesStart<'_>) -> Result<(), Rejected> {
        let mut keys = tag.attributes().flatten().map(|attribute| attribute.key);
        self.has_value =
            keys.any(|key| key.as_ref().starts_with("office:") || key.as_ref() == "table:formula");
        if self.has_value {
            let area = |[rows, columns]: [usize; 2]| rows.saturating_mul(columns);
            let extent = [self.rows.end.max(self.extent[0]), self.columns.end.max(self.extent[1])];
            self.room.take(area(extent) - area(self.extent), 0)?;
            self.extent = extent;
            self.add_text(tag.len())?;
        }
        let (top, spanned) = (self.rows.start, count(tag, "table:number-rows-spanned")?);
        if let Some(merges) = self.merges.last_mut().filter(|_| spanned > 1 && self.has_value) {
            let bottom = top.saturating_add(spanned - 1);
            merges.push(Merge { column: self.columns.start, top, bottom });
        }
        Ok(())
    }

    /// Counts some text once for each copy of the current cell.
    fn add_text(&mut self, bytes: usize) -> Result<(), Rejected> {
        let copies = self.rows.len().saturating_mul(self.columns.len());
        self.room.take(0, if self.has_value { bytes.saturating_mul(copies) } else { 0 })
    }
}

/// An attribute that counts something, which is 1 unless it is given.
fn count(tag: &BytesStart<'_>, name: &str) -> Result<usize, Rejected> {
    match tag.try_get_attribute(name).map_err(damaged)? {
        Some(attribute) => {
            attribute.value.parse().ok().filter(|it| *it > 0).ok_or_else(|| damaged(()))
        }
        None => Ok(1),
    }
}
