//! From bytes to rows. The content decides the format, not the name.

pub(super) mod row;
mod sheet;
pub(super) mod text;
pub(super) mod workbook;

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use heptad_common::Diagnostic;

use super::options::Options;
use crate::Error;
use text::Text;
use workbook::Workbook;

pub(super) enum Source<'a> {
    Text(Text<'a>),
    Workbook(Box<Workbook>),
}

impl<'a> Source<'a> {
    pub(super) fn open(path: &Path, options: &Options) -> Result<Self, Error> {
        if path.is_dir() {
            return Err(Error::BadFile(
                "it is a folder; name a file inside it".to_owned(),
            ));
        }
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        let magic = read_magic(&mut file)?;
        if workbook::is_workbook(&magic) && metadata.is_file() {
            let workbook = Workbook::open(&magic, Box::new(BufReader::new(file)))?;
            return Ok(Self::Workbook(workbook.into()));
        }
        Self::behind(magic, Box::new(file), metadata.len(), options)
    }

    pub(super) fn from_reader(
        mut reader: impl Read + 'a,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::behind(read_magic(&mut reader)?, Box::new(reader), 0, options)
    }

    /// `size` is 0 where it is not known.
    fn behind(
        magic: Vec<u8>,
        rest: Box<dyn Read + 'a>,
        size: u64,
        options: &Options,
    ) -> Result<Self, Error> {
        let whole = Box::new(Cursor::new(magic.clone()).chain(rest));
        if workbook::is_workbook(&magic) {
            return Ok(Self::Workbook(Workbook::from_stream(&magic, whole)?.into()));
        }
        let text = Text::open(&magic, whole, size, options)?;
        if !options.sheets.is_empty() {
            let clash = Diagnostic::new("it is no workbook, so it has no sheets");
            return Err(clash.flag("--sheet").into());
        }
        Ok(Self::Text(text))
    }
}

fn read_magic(reader: &mut dyn Read) -> io::Result<Vec<u8>> {
    let mut magic = Vec::new();
    reader.take(4).read_to_end(&mut magic)?;
    Ok(magic)
}
