//! Opening a workbook.

use std::io::{self, Cursor, Read, Seek};
use std::ops::ControlFlow;

use calamine::{Ods, Reader, SheetType, SheetVisible, Sheets, Xls, Xlsb, Xlsx};

use super::row::{Row, SAMPLE_ROWS};
use super::sheet::{self, Archive, Book, Take, unreadable};
use crate::{Error, Observer, Unobserved};

/// How xlsx, xlsb and ods start.
const ZIP: &[u8] = b"PK\x03\x04";
/// How xls starts, and any Excel workbook that has a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// A full sheet of a million rows and twenty columns unpacks to less.
const MAX_BYTES: u64 = 1_000_000_000;

pub(crate) struct Workbook(Book);

pub(crate) struct Sheet {
    pub(crate) name: String,
    pub(crate) is_shown: bool,
}

pub(crate) fn is_workbook(magic: &[u8]) -> bool {
    magic == ZIP || magic == COMPOUND_FILE
}

fn too_large() -> Error {
    let limit = "the workbook unpacks to more than 1 GB, which is the limit";
    Error::TooLarge(format!("{limit}; save it as CSV, which has none"))
}

/// Stated sizes refuse most at once, but they can be wrong, so everything is unpacked as well.
fn check_size(zip: &mut zip::ZipArchive<&mut dyn Archive>) -> Result<(), Error> {
    let stated = (0..zip.len()).filter_map(|index| Some(zip.by_index_raw(index).ok()?.size()));
    if stated.fold(0, u64::saturating_add) > MAX_BYTES {
        return Err(too_large());
    }
    let mut room = MAX_BYTES;
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(unreadable)?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(unreadable)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn open_zip(mut archive: Box<dyn Archive>) -> Result<Book, Error> {
    let mut zip = zip::ZipArchive::new(&mut *archive as &mut dyn Archive).map_err(unreadable)?;
    check_size(&mut zip)?;
    let [is_ods, is_xlsb] =
        ["content.xml", "xl/workbook.bin"].map(|name| zip.index_for_name(name).is_some());
    archive.rewind()?;
    if is_ods {
        Ods::new(archive).map(Sheets::Ods).map_err(unreadable)
    } else if is_xlsb {
        Xlsb::new(archive).map(Sheets::Xlsb).map_err(unreadable)
    } else {
        Xlsx::new(archive).map(Sheets::Xlsx).map_err(unreadable)
    }
}

impl Workbook {
    /// A workbook is not read from start to end, so a stream must be held whole.
    pub(crate) fn from_stream(magic: &[u8], stream: Box<dyn Read + '_>) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
            return Err(too_large());
        }
        Self::open(magic, Box::new(Cursor::new(bytes)))
    }

    pub(crate) fn open(magic: &[u8], mut archive: Box<dyn Archive>) -> Result<Self, Error> {
        archive.rewind()?;
        let book = if magic == ZIP {
            open_zip(archive)?
        } else {
            Sheets::Xls(Xls::new(archive).map_err(unreadable)?)
        };
        Ok(Self(book))
    }

    /// Those that have cells, unlike a chart's. The hidden ones are among them.
    pub(crate) fn sheets(&self) -> Vec<Sheet> {
        let all = self.0.sheets_metadata().iter();
        (all.filter(|sheet| sheet.typ == SheetType::WorkSheet))
            .map(|sheet| Sheet {
                name: sheet.name.clone(),
                is_shown: sheet.visible == SheetVisible::Visible,
            })
            .collect()
    }

    /// The first rows of a sheet that are not empty.
    pub(crate) fn first_rows(&mut self, sheet: &str) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        self.visit(sheet, &Unobserved, &mut |row| {
            rows.push(row.clone());
            Ok(match rows.len() {
                ..SAMPLE_ROWS => ControlFlow::Continue(()),
                _ => ControlFlow::Break(()),
            })
        })?;
        Ok(rows)
    }

    /// Hands over each row of a sheet that is not empty.
    pub(crate) fn visit(
        &mut self,
        sheet: &str,
        observer: &dyn Observer,
        take: Take<'_>,
    ) -> Result<(), Error> {
        sheet::visit(&mut self.0, sheet, observer, take)
    }
}
