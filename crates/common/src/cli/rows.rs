//! Output written row by row, in constant memory.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::{Format, Out, Session};
use crate::Report;
use crate::text::{csv_quoted, defused, printable};

/// A list on its way to standard output; see [`Session::rows`].
#[derive(Debug)]
pub struct Rows<'a> {
    session: &'a mut Session,
    columns: Vec<String>,
    is_empty: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn begin(session: &'a mut Session, key: &str, columns: &[&str]) -> Result<Self> {
        let out = &mut session.out;
        match session.format {
            Format::Text => {}
            Format::Json => write!(out, "{{\n  \"{key}\": [")?,
            Format::Csv => write_record(out, columns.iter().map(|name| Value::from(*name)))?,
        }
        let columns = columns.iter().map(ToString::to_string).collect();
        Ok(Self {
            session,
            columns,
            is_empty: true,
        })
    }

    /// Writes one row. JSON gets `row`, and text whatever `text` writes.
    ///
    /// In CSV, a struct fills each column from the field of that name (`win_decimal` reaches into
    /// `win`, and `interval_low` into `interval`), and a tuple or a lone value fills them in order.
    pub fn push(
        &mut self,
        row: &impl Serialize,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        let out = &mut self.session.out;
        match self.session.format {
            Format::Text => text(out)?,
            Format::Json => {
                out.write_all(if self.is_empty { b"\n    " } else { b",\n    " })?;
                serde_json::to_writer(&mut *out, row)?;
            }
            Format::Csv => write_record(out, cells(&self.columns, serde_json::to_value(row)?))?,
        }
        self.is_empty = false;
        if out.is_terminal() {
            self.flush()
        } else {
            Ok(())
        }
    }

    /// Writes one item of a sequence. JSON's list gives its place, so only CSV gets `place` too.
    pub fn push_numbered(
        &mut self,
        place: u64,
        item: &impl Serialize,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        match self.session.format {
            Format::Csv => self.push(&(place, item), text),
            Format::Text | Format::Json => self.push(item, text),
        }
    }

    /// Sends the rows so far on their way, for a list that grows slowly.
    pub fn flush(&mut self) -> Result<()> {
        Ok(self.session.out.flush()?)
    }

    /// Ends the list. The fields of `report` follow it in JSON, `text` writes the closing text, and
    /// CSV gets nothing more. Its notes go to standard error.
    pub fn end(
        mut self,
        report: &impl Report,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        let written = self.close(report, text).and_then(|()| self.flush());
        self.session.tell_notes(report);
        written
    }

    fn close(
        &mut self,
        report: &impl Report,
        text: impl FnOnce(&mut Out) -> io::Result<()>,
    ) -> Result<()> {
        let out = &mut self.session.out;
        match self.session.format {
            Format::Text => text(out)?,
            Format::Json => {
                out.write_all(if self.is_empty { b"]" } else { b"\n  ]" })?;
                let fields = serde_json::to_string_pretty(report)?;
                writeln!(out, ",{}", fields.trim_start_matches('{'))?;
            }
            Format::Csv => {}
        }
        Ok(())
    }
}

/// A report as a header and one row, without its words.
pub(super) fn write_flat(out: &mut impl Write, mut report: Value) -> Result<()> {
    if let Some(fields) = report.as_object_mut() {
        fields.retain(|name, _| name != "summary" && name != "notes");
    }
    let (names, values): (Vec<String>, Vec<Value>) = flatten(report).into_iter().unzip();
    write_record(out, names.into_iter().map(Value::from))?;
    write_record(out, values)
}

fn cells(columns: &[String], row: Value) -> Vec<Value> {
    match row {
        Value::Array(cells) => cells,
        Value::Object(_) => {
            let fields = flatten(row);
            let field = |column| fields.iter().find(|(name, _)| name == column);
            columns
                .iter()
                .map(|column| field(column).map_or(Value::Null, |f| f.1.clone()))
                .collect()
        }
        lone => vec![lone],
    }
}

/// Nested fields under joined names, with each interval split into its ends.
fn flatten(report: Value) -> Vec<(String, Value)> {
    let Value::Object(fields) = report else {
        return vec![("value".to_owned(), report)];
    };
    let mut flat = Vec::new();
    for (name, value) in fields {
        let inner = match value {
            Value::Object(_) => flatten(value),
            _ if name.ends_with("interval") => {
                vec![
                    ("low".to_owned(), value[0].clone()),
                    ("high".to_owned(), value[1].clone()),
                ]
            }
            _ => {
                flat.push((name, value));
                continue;
            }
        };
        flat.extend(
            inner
                .into_iter()
                .map(|(part, value)| (format!("{name}_{part}"), value)),
        );
    }
    flat
}

fn write_record(out: &mut impl Write, values: impl IntoIterator<Item = Value>) -> Result<()> {
    let cells = values
        .into_iter()
        .map(|value| csv_quoted(defused(cell(value))));
    match &cells.collect::<Vec<_>>()[..] {
        // An empty line would be read as no row.
        [lone] if lone.is_empty() => out.write_all(b"\"\"")?,
        [lone] => out.write_all(lone.as_bytes())?,
        cells => out.write_all(cells.join(",").as_bytes())?,
    }
    Ok(out.write_all(b"\n")?)
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) => text,
        Value::String(text) => printable(&text),
        Value::Array(items) if !items.iter().any(Value::is_array) => {
            items.into_iter().map(cell).collect::<Vec<_>>().join(" ")
        }
        other => printable(&other.to_string()),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn read_back(report: Value) -> Vec<Vec<String>> {
        let mut bytes = Vec::new();
        write_flat(&mut bytes, report).unwrap();
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_reader(&bytes[..]);
        reader.into_deserialize().map(Result::unwrap).collect()
    }

    #[test]
    fn a_report_flattens_to_one_row() {
        let report =
            json!({"win": {"fraction": null, "decimal": 0.5}, "interval": [1, 2], "at": [3, 4]});
        let header = [
            "win_fraction",
            "win_decimal",
            "interval_low",
            "interval_high",
            "at",
        ];
        assert_eq!(read_back(report), [header, ["", "0.5", "1", "2", "3 4"]]);
    }

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let cases = [
            ("=1+1", "'=1+1"),
            (" @SUM(A1)", "' @SUM(A1)"),
            ("-d6", "'-d6"),
            ("-2+3", "'-2+3"),
            ("\t=1", r"\t=1"),
            ("a,\"b\";c\n", "a,\"b\";c\\n"),
            ("", ""),
            ("-144", "-144"),
            ("-3/4", "-3/4"),
            ("-1.5e-7", "-1.5e-7"),
            ("-1.234,50", "-1.234,50"),
        ];
        for (text, expected) in cases {
            assert_eq!(read_back(json!({"cell": text}))[1], [expected]);
        }
    }
}
