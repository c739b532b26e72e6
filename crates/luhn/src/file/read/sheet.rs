//! A workbook's sheet as a stream of rows of text.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::rc::Rc;

use calamine::{Data, ExcelDateTime, Reader, Sheets, Xlsx};
use ssfmt::{FormatOptions, NumberFormat};

use super::row::Row;
use crate::number::fault::Fault;
use crate::number::mask::discreet;
use crate::{Error, Observer};

/// Excel's own limit.
const MAX_COLUMNS: u32 = 16_384;
/// From here on a number has more digits than Excel keeps.
const FIRST_ROUNDED: f64 = 1e15;

pub(crate) trait Archive: Read + Seek {}
impl<T: Read + Seek> Archive for T {}

pub(crate) type Book = Sheets<Box<dyn Archive>>;
pub(crate) type Take<'a> = &'a mut dyn FnMut(&Row) -> io::Result<ControlFlow<()>>;

pub(crate) fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::BadFile(format!(
        "it is a damaged workbook, one with a password, or an archive that is none ({}); save it \
         as xlsx or CSV",
        discreet(&cause.to_string())
    ))
}

/// A cell as the workbook stores it.
struct Stored {
    /// The row and the column, from 0.
    place: (u32, u32),
    value: Data,
    formula: Option<String>,
    /// Its number format, if that may show more digits than the number has.
    format: Option<Rc<NumberFormat>>,
}

/// The format, unless it shows 1 as plain formats do: without a digit before it, and no condition.
fn padding(code: &str) -> Option<NumberFormat> {
    // ssfmt 0.1 panics on some text before `]General`. A lone 0 shows the same digits.
    let code = code.to_ascii_lowercase().replace("general", "0");
    let format = NumberFormat::parse(&code).ok()?;
    // A comma at the end of the digits divides by 1,000, so the zeros in 0.005 are no padding.
    let is_scaled = code
        .split([';', '"', '\\', ' ', '_'])
        .any(|part| part.ends_with("0,"));
    let may_pad = code.contains(['<', '>', '=']) || shown(1.0, Some(&format)) != "1";
    (may_pad && !is_scaled).then_some(format)
}

/// A whole number with the digits that its format shows before it, as `000-000-000` shows zeros.
fn shown(number: f64, format: Option<&NumberFormat>) -> String {
    let plain = number.to_string();
    let Some(format) = format.filter(|format| !format.is_date_format()) else {
        return plain;
    };
    let text = format.format(number, &FormatOptions::default());
    let digits: String = text.matches(|c: char| c.is_ascii_digit()).collect();
    // Zeros behind the number are its decimals. Other digits come of rounding, or of a label.
    let start = digits.rfind(plain.trim_end_matches('0')).filter(|&start| {
        let rest = digits[start..].strip_prefix(&plain);
        let is_zeros = |digits: &str| digits.bytes().all(|digit| digit == b'0');
        rest.is_some_and(is_zeros) && (is_zeros(&digits[..start]) || text.trim() == digits)
    });
    start.map_or(plain.clone(), |start| {
        format!("{}{plain}", &digits[..start])
    })
}

/// Hands over each row that is not empty.
pub(crate) fn visit(
    book: &mut Book,
    sheet: &str,
    observer: &dyn Observer,
    take: Take<'_>,
) -> Result<(), Error> {
    if let Sheets::Xlsx(xlsx) = book {
        return visit_xlsx(xlsx, sheet, observer, take);
    }
    // Of the other formats, calamine gives a whole sheet at once, and no number formats.
    let values = book.worksheet_range(sheet).map_err(unreadable)?;
    // Formulas only make a message better, so one that calamine cannot read does no harm.
    let formulas = book.worksheet_formula(sheet).unwrap_or_default();
    let shifted = |start: Option<(u32, u32)>, row: usize, column: usize| {
        let (top, left) = start.unwrap_or_default();
        (top + row as u32, left + column as u32)
    };
    let mut places: Vec<_> = values
        .used_cells()
        .map(|(row, column, _)| shifted(values.start(), row, column))
        .collect();
    places.extend(
        formulas
            .used_cells()
            .map(|(row, column, _)| shifted(formulas.start(), row, column)),
    );
    places.sort_unstable();
    places.dedup();
    let last_row = places.last().map_or(0, |place| place.0);
    let mut cells = places.into_iter().map(|place| Stored {
        place,
        value: values.get_value(place).cloned().unwrap_or_default(),
        formula: formulas
            .get_value(place)
            .filter(|text| !text.is_empty())
            .cloned(),
        format: None,
    });
    gather(&mut || Ok(cells.next()), last_row, observer, take)
}

fn visit_xlsx(
    xlsx: &mut Xlsx<Box<dyn Archive>>,
    sheet: &str,
    observer: &dyn Observer,
    take: Take<'_>,
) -> Result<(), Error> {
    let mut padded = padded_cells(xlsx, sheet)?.into_iter().peekable();
    let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let last_row = cells.dimensions().end.0;
    let mut next = || {
        let cell = cells.next_cell_with_formula().map_err(unreadable)?;
        Ok(cell.map(|cell| Stored {
            place: cell.pos,
            value: cell.value.into(),
            formula: cell.formula,
            format: (padded.next_if(|(place, _)| *place == cell.pos)).map(|(_, format)| format),
        }))
    };
    gather(&mut next, last_row, observer, take)
}

type Padded = ((u32, u32), Rc<NumberFormat>);

/// calamine gives formulas or styles in one pass, so styles get their own, if any shows zeros.
fn padded_cells(xlsx: &mut Xlsx<Box<dyn Archive>>, sheet: &str) -> Result<Vec<Padded>, Error> {
    let mut cells = xlsx.worksheet_cells_reader(sheet).map_err(unreadable)?;
    let formats = cells
        .styles()
        .iter()
        .map(|style| style.number_format.as_ref());
    let styles: Vec<_> = formats
        .map(|format| padding(&format?.format_code).map(Rc::new))
        .collect();
    let (mut padded, is_needed) = (Vec::new(), styles.iter().any(Option::is_some));
    while is_needed
        && let Some((cell, style)) = cells.next_cell_with_style_id().map_err(unreadable)?
    {
        let format = styles.get(style).cloned().flatten();
        padded.extend(format.map(|format| (cell.get_position(), format)));
    }
    Ok(padded)
}

/// Puts cells, which come in reading order, together into rows.
fn gather(
    next: &mut dyn FnMut() -> Result<Option<Stored>, Error>,
    last_row: u32,
    observer: &dyn Observer,
    take: Take<'_>,
) -> Result<(), Error> {
    let mut row = Row::default();
    loop {
        let cell = next()?;
        let line = cell.as_ref().map(|cell| u64::from(cell.place.0) + 1);
        if line != Some(row.line) {
            if !row.is_empty() && take(&row)?.is_break() {
                return Ok(());
            }
            if !observer.proceed(row.line, row.line.max(u64::from(last_row) + 1)) {
                return Err(Error::Stopped);
            }
            row.clear(line.unwrap_or(0));
        }
        let Some(cell) = cell else { return Ok(()) };
        let column = cell.place.1;
        if column >= MAX_COLUMNS || (column as usize) < row.width() {
            return Err(unreadable("its cells are out of order"));
        }
        let (text, flaw) = cell.into_text();
        // Formatting alone can reach far to the right.
        if !text.is_empty() {
            (row.width()..column as usize).for_each(|_| row.push(b""));
            flaw.into_iter().for_each(|fault| row.blame_next(fault));
            row.push(text.as_bytes());
        }
    }
}

impl Stored {
    /// Its text, and what is wrong with it as a number that the text does not show.
    fn into_text(self) -> (String, Option<Fault>) {
        let number = match self.value {
            Data::Int(number) => number as f64,
            Data::Float(number) => number,
            Data::String(text) => return (text, None),
            Data::DateTime(date) => return (date_text(date), None),
            Data::Empty if let Some(formula) = self.formula => {
                let formula = formula.trim_start_matches("of:").trim_start_matches('=');
                return (format!("={formula}"), Some(Fault::Formula));
            }
            other => return (other.to_string(), None),
        };
        // Some scripts save 0 in place of a formula's result.
        let flaw = if number == 0.0 {
            self.formula.map(|_| Fault::Formula)
        } else {
            (number >= FIRST_ROUNDED).then_some(Fault::Scientific)
        };
        if !(1.0..FIRST_ROUNDED).contains(&number) || number.fract() != 0.0 {
            return (number.to_string(), flaw);
        }
        (shown(number, self.format.as_deref()), flaw)
    }
}

/// As in ISO 8601, without a time of midnight or the day of a mere time.
fn date_text(date: ExcelDateTime) -> String {
    /// The day after 9999-12-31.
    const END: f64 = 2_958_466.0;
    let days = date.as_f64();
    if !(0.0..END).contains(&days) {
        return days.to_string();
    }
    if date.is_duration() || days < 1.0 {
        let seconds = (days * 86_400.0).round() as u64;
        return format!(
            "{:02}:{:02}:{:02}",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        );
    }
    let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
    let day = format!("{year}-{month:02}-{day:02}");
    if days.fract() == 0.0 {
        day
    } else {
        format!("{day} {hour:02}:{minute:02}:{second:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #![proptest_config(proptest::test_runner::Config {
            rng_seed: proptest::test_runner::RngSeed::Fixed(7),
            ..proptest::test_runner::Config::with_cases(300)
        })]

        #[test]
        fn no_format_changes_a_number_or_crashes(
            code in r#"([0#?]{1,25}|[.,;%/@*_ "\\eE+dhms€年\[\]$-]|\[[<>=]{1,2}[0-9]{1,9}\]|\[\$€-40[0-9C]\]|\[Red\]|General){1,8}"#,
            number in 1..1_000_000_000_000_000_u64,
            shift in 0..50_u32,
        ) {
            let number = u64::max(number >> shift, 1);
            let digits = shown(number as f64, padding(&code).as_ref());
            proptest::prop_assert!(digits.ends_with(&number.to_string()));
        }
    }

    #[test]
    fn a_format_shows_zeros() {
        for (code, number, digits) in [
            ("General", 46_454_286, "46454286"),
            ("000000000000", 46_454_286, "000046454286"),
            (r"000\-000\ 000;@", 46_454_280, "046454280"),
            ("000-000-000", 46_454_286, "046454286"),
            (r#"[$-409]000"."000"#, 1_100, "001100"),
            (r#""00"\0#"#, 18, "00018"),
            (r#""35"0000"#, 35, "350035"),
            ("0########", 46_454_286, "046454286"),
            ("0########", 130_692_544, "130692544"),
            ("0##\\-###\\-###", 46_454_286, "046454286"),
            ("0000000000_0", 1_234_567_893, "1234567893"),
            ("000000000_);(000000000)", 46_454_286, "046454286"),
            ("*0#", 18, "18"),
            (
                r"[<=9999999]000\-0000;000\-000\-000",
                46_454_286,
                "046454286",
            ),
            (r"[<=9999999]000\-0000;000\-000\-000", 454_286, "0454286"),
            (r"[>99999999]0;[Red]000000000", 46_454_286, "046454286"),
            ("#,##0.00", 1_000, "1000"),
            ("0000.00", 10, "0010"),
            ("0%", 1, "1"),
            ("0.000,", 5, "5"),
            ("0.00E+00", 46_454_286, "46454286"),
            ("0.00E+00", 1, "1"),
            ("0.00E+00", 101, "101"),
            ("@", 18, "18"),
            (r#""CO2 "0"#, 18, "18"),
        ] {
            assert_eq!(
                shown(number.into(), padding(code).as_ref()),
                digits,
                "{code}"
            );
        }
    }
}
