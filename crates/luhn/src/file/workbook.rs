//! An xlsx workbook as a stream of rows.

use std::io::{self, Cursor, Read, Seek};
use std::ops::ControlFlow;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use heptad_common::text::{listed, quoted};

use super::Options;
use super::layout::SAMPLE_ROWS;
use super::row::Row;
use crate::{Error, Observer, Unobserved};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";
/// A full sheet of a million rows and twenty columns unpacks to less.
const MOST_BYTES: u64 = 1_000_000_000;
/// Excel's own limit.
const MOST_COLUMNS: u32 = 16_384;
/// From here on a number has more digits than Excel keeps.
const FIRST_ROUNDED: f64 = 1e15;

pub(super) trait Archive: Read + Seek {}
impl<T: Read + Seek> Archive for T {}

pub(super) struct Workbook {
    xlsx: Xlsx<Box<dyn Archive>>,
    /// The sheet to read, and then the others that have cells.
    sheets: Vec<String>,
}

fn too_large() -> Error {
    Error::BadFile(
        "the workbook unpacks to more than 1 GB, which is the limit; save it as CSV, which has \
         none"
            .to_owned(),
    )
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::BadFile(format!(
        "it is a damaged workbook, or a zip archive that is no xlsx ({cause}); save it as xlsx \
         or CSV"
    ))
}

/// Stated sizes refuse most at once, but they can be wrong, so everything is unpacked as well.
fn check_size(archive: &mut dyn Archive) -> Result<(), Error> {
    let mut zip = zip::ZipArchive::new(archive).map_err(unreadable)?;
    let stated = (0..zip.len()).filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()));
    if stated.fold(0, u64::saturating_add) > MOST_BYTES {
        return Err(too_large());
    }
    let mut room = MOST_BYTES;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

impl Workbook {
    /// A zip archive is read from its end, so a stream must be held whole.
    pub(super) fn from_stream(stream: impl Read, options: &Options) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if stream.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_BYTES {
            return Err(too_large());
        }
        Self::open(Box::new(Cursor::new(bytes)), options)
    }

    pub(super) fn open(mut archive: Box<dyn Archive>, options: &Options) -> Result<Self, Error> {
        check_size(&mut archive)?;
        archive.rewind()?;
        let xlsx = Xlsx::new(archive).map_err(unreadable)?;
        let mut all = xlsx.sheets_metadata().to_vec();
        all.retain(|sheet| sheet.typ == SheetType::WorkSheet);
        let mut workbook = Self {
            xlsx,
            sheets: Vec::new(),
        };
        if let Some(wanted) = &options.sheet {
            let by_name = all
                .iter()
                .find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
            let sheet = by_name.or_else(|| all.get(wanted.parse::<usize>().ok()?.checked_sub(1)?));
            let names = listed(all.iter().map(|sheet| quoted(&sheet.name)), "and");
            let sheet = sheet.ok_or_else(|| {
                Error::BadFile(format!(
                    "there is no sheet {}; it has {names}",
                    quoted(wanted)
                ))
            })?;
            workbook.sheets.push(sheet.name.clone());
            return Ok(workbook);
        }
        all.sort_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        for sheet in all {
            let mut has_cells = false;
            workbook.visit_sheet(&sheet.name, &Unobserved, |_| {
                has_cells = true;
                Ok(ControlFlow::Break(()))
            })?;
            workbook.sheets.extend(has_cells.then_some(sheet.name));
        }
        Ok(workbook)
    }

    pub(super) fn other_sheets(&self) -> Option<String> {
        let (read, others) = self
            .sheets
            .split_first()
            .filter(|(_, others)| !others.is_empty())?;
        let others = listed(others.iter().map(|sheet| quoted(sheet)), "or");
        Some(format!(
            "only the sheet {} is checked; --sheet picks {others}",
            quoted(read)
        ))
    }

    pub(super) fn sample(&mut self) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        self.visit(&Unobserved, |row| {
            rows.push(row.clone());
            Ok(if rows.len() < SAMPLE_ROWS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })?;
        Ok(rows)
    }

    /// Hands over each row that is not empty.
    pub(super) fn visit(
        &mut self,
        observer: &dyn Observer,
        take: impl FnMut(&Row) -> io::Result<ControlFlow<()>>,
    ) -> Result<(), Error> {
        match self.sheets.first().cloned() {
            Some(sheet) => self.visit_sheet(&sheet, observer, take),
            None => Ok(()),
        }
    }

    fn visit_sheet(
        &mut self,
        sheet: &str,
        observer: &dyn Observer,
        mut take: impl FnMut(&Row) -> io::Result<ControlFlow<()>>,
    ) -> Result<(), Error> {
        let mut cells = self
            .xlsx
            .worksheet_cells_reader(sheet)
            .map_err(unreadable)?;
        let (last_line, mut row) = (u64::from(cells.dimensions().end.0) + 1, Row::default());
        loop {
            let cell = cells.next_cell_with_formula().map_err(unreadable)?;
            let line = cell.as_ref().map(|cell| u64::from(cell.pos.0) + 1);
            if line != Some(row.line) {
                if !row.is_empty() && take(&row)?.is_break() {
                    return Ok(());
                }
                if !observer.proceed(row.line, last_line.max(row.line)) {
                    return Err(Error::Stopped);
                }
                row.clear(line.unwrap_or(0));
            }
            let Some(cell) = cell else { return Ok(()) };
            let column = cell.pos.1;
            let text = match (cell.value, cell.formula) {
                // A script can save a formula that nothing has computed yet.
                (DataRef::Empty, Some(formula)) => format!("={formula}"),
                (value, _) => text_of(&value),
            };
            if column >= MOST_COLUMNS || (column as usize) < row.width() {
                return Err(unreadable("its cells are out of order"));
            }
            // Formatting alone can reach far to the right.
            if !text.is_empty() {
                (row.width()..column as usize).for_each(|_| row.push(b""));
                row.push(text.as_bytes());
            }
        }
    }
}

/// A number too long for Excel is written as Excel shows it, which the reader names as damage.
fn text_of(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) => text.clone(),
        DataRef::Int(number) => text_of(&DataRef::Float(*number as f64)),
        DataRef::Float(number) if *number >= FIRST_ROUNDED => {
            format!("{number:.5E}").replace('E', "E+")
        }
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            "(a date)".to_owned()
        }
    }
}
