//! The cells of an Excel (`.xlsx`) or OpenDocument (`.ods`) workbook.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use zip::ZipArchive;

use super::{Row, Source, csv, ods};
use crate::{
    Rejected,
    limits::{self, MAX_CELLS, MAX_ENTRIES, MAX_SHEETS, MAX_UNZIPPED_BYTES},
};

const ODS_TYPE: &str = "application/vnd.oasis.opendocument.spreadsheet";

/// One sheet of a workbook.
#[derive(Clone, Debug)]
pub struct Tab {
    pub name: String,
    pub source: Source,
}

/// The sheets that are not hidden or empty, or nothing if the file is not a workbook. A formula
/// gives the value that was saved with it.
pub fn read_workbook(bytes: &[u8]) -> Option<Result<Vec<Tab>, Rejected>> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let is_xlsx = zip.index_for_name("xl/workbook.xml").is_some();
    let mut kind = String::new();
    if !is_xlsx {
        zip.by_name("mimetype").ok()?.take(100).read_to_string(&mut kind).ok()?;
    }
    (is_xlsx || kind.starts_with(ODS_TYPE)).then(|| {
        check_unzipped_size(&mut zip)?;
        let grids = if is_xlsx { read_xlsx(bytes)? } else { read_ods(bytes, &mut zip)? };
        let tabs: Vec<_> = grids.into_iter().filter_map(Grid::into_tab).collect();
        if tabs.is_empty() { Err(Rejected::because("The workbook is empty.")) } else { Ok(tabs) }
    })
}

/// The sizes that a zip states may be false, so each part is unzipped to be measured.
fn check_unzipped_size(zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<(), Rejected> {
    let mut left = MAX_UNZIPPED_BYTES as u64;
    for index in 0..zip.len() {
        let mut part = zip.by_index(index).map_err(damaged)?.take(left + 1);
        let size = io::copy(&mut part, &mut io::sink()).map_err(damaged)?;
        let too_large = || limits::too_large("Unzipped, the workbook", MAX_UNZIPPED_BYTES);
        left = left.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

/// It goes cell by cell, since calamine's range for a sheet has room for every blank one too.
fn read_xlsx(bytes: &[u8]) -> Result<Vec<Grid>, Rejected> {
    let file = LimitedFile { file: Cursor::new(bytes), left: 8 * bytes.len() };
    let mut book = Xlsx::new(file).map_err(damaged)?;
    let (mut grids, mut room) = (Vec::new(), Room::default());
    for name in visible(book.sheets_metadata())? {
        let mut grid = Grid { name, rows: BTreeMap::new() };
        let mut cells = book.worksheet_cells_reader(&grid.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            grid.set([row as usize, column as usize], &cell.get_value().clone().into(), &mut room)?;
        }
        drop(cells);
        for area in book.merge_cells_by_sheet_name(&grid.name).map_err(damaged)? {
            let [top, column, bottom] =
                [area.start.0, area.start.1, area.end.0].map(|it| it as usize);
            grid.merge(Merge { column, top, bottom }, &mut room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn read_ods(bytes: &[u8], zip: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Grid>, Rejected> {
    let content = io::read_to_string(zip.by_name("content.xml").map_err(damaged)?);
    let mut merges = ods::survey(&content.map_err(damaged)?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut grids, mut room) = (Vec::new(), Room::default());
    for name in visible(book.sheets_metadata())? {
        let range = book.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid { name, rows: BTreeMap::new() };
        for (row, column, value) in range.used_cells() {
            grid.set([top as usize + row, left as usize + column], value, &mut room)?;
        }
        let place = book.sheets_metadata().iter().position(|sheet| sheet.name == grid.name);
        for merge in place.and_then(|place| merges.get_mut(place)).into_iter().flatten() {
            grid.merge(*merge, &mut room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn visible(sheets: &[calamine::Sheet]) -> Result<Vec<String>, Rejected> {
    if sheets.len() > MAX_SHEETS {
        let message =
            format!("The workbook has more than {MAX_SHEETS} sheets, which is the limit.");
        return Err(Rejected::because(message));
    }
    let shows = |it: &&calamine::Sheet| {
        (it.visible, it.typ) == (SheetVisible::Visible, SheetType::WorkSheet)
    };
    Ok(sheets.iter().filter(shows).map(|sheet| sheet.name.clone()).collect())
}

pub(super) fn damaged<E>(_: E) -> Rejected {
    Rejected::because("The workbook is damaged, or has a password. Save it again, or as CSV.")
}

/// A file that can be read through only a few times. Sheets that all point to one large part could
/// otherwise keep a server busy for minutes.
struct LimitedFile<'a> {
    file: Cursor<&'a [u8]>,
    /// How many more bytes may be read.
    left: usize,
}

impl Read for LimitedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.left = self.left.checked_sub(read).ok_or(io::ErrorKind::QuotaExceeded)?;
        Ok(read)
    }
}

impl Seek for LimitedFile<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// How many more cells, and bytes of text in them, a workbook may have.
pub(super) struct Room {
    cells: usize,
    bytes: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self { cells: MAX_CELLS, bytes: MAX_UNZIPPED_BYTES }
    }
}

impl Room {
    pub(super) fn take(&mut self, cells: usize, bytes: usize) -> Result<(), Rejected> {
        self.cells = self.cells.checked_sub(cells).ok_or_else(|| {
            Rejected::because(format!(
                "The workbook spreads over more than {MAX_CELLS} cells, which is the limit. Delete \
                 any stray cells far from the table."
            ))
        })?;
        let too_large = || limits::too_large("The workbook's text", MAX_UNZIPPED_BYTES);
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

/// Cells of one column that are merged, counted from 0.
#[derive(Clone, Copy)]
pub(super) struct Merge {
    pub(super) column: usize,
    pub(super) top: usize,
    pub(super) bottom: usize,
}

/// A sheet's rows that have anything in them, by their number from 0.
struct Grid {
    name: String,
    rows: BTreeMap<usize, Row>,
}

impl Grid {
    fn set(&mut self, at: [usize; 2], value: &Data, room: &mut Room) -> Result<(), Rejected> {
        let ([row, column], written) = (at, text_of(value));
        room.take(1, written.len())?;
        let text = csv::cell(&written);
        if text.is_empty() {
            return Ok(());
        }
        let cells =
            &mut self.rows.entry(row).or_insert_with(|| Row::new(row + 1, Vec::new())).cells;
        room.take(column.saturating_sub(cells.len()), 0)?;
        cells.resize(cells.len().max(column + 1), String::new());
        cells[column] = text;
        if self.rows.len() > MAX_ENTRIES {
            let message = format!("A sheet has more than {MAX_ENTRIES} rows, which is the limit.");
            return Err(Rejected::because(message));
        }
        Ok(())
    }

    fn merge(&mut self, merge: Merge, room: &mut Room) -> Result<(), Rejected> {
        let Merge { column, top, bottom } = merge;
        for (_, row) in self.rows.range_mut(top + 1..).take_while(|(at, _)| **at <= bottom) {
            room.take(1, 0)?;
            row.merged.push(column);
        }
        Ok(())
    }

    fn into_tab(self) -> Option<Tab> {
        let rows: Vec<_> = self.rows.into_values().filter(Row::has_content).collect();
        let has_rows = !rows.is_empty();
        has_rows.then(|| Tab { name: self.name, source: Source { splittings: vec![(None, rows)] } })
    }
}

/// A value as it would be typed.
fn text_of(value: &Data) -> String {
    match value {
        // Four places hide the noise in a sum, and keep 1.125 from looking like thousands.
        Data::Float(number) => match format!("{number:.4}") {
            text if text.ends_with("00") => text.trim_end_matches('0').trim_end_matches('.').into(),
            text => text,
        },
        Data::DateTime(date) if (0.0..3e6).contains(&date.as_f64()) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        other => other.to_string().replace("\r\n", "\n"),
    }
}
