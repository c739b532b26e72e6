//! Judging from a table's first rows how to check it, and what that may leave out.
//!
//! A `sample` holds the shape of each `cell`. From those and the words of each `heading`, `header`
//! finds where the data starts, and `columns` which to check. `likeness` knows such numbers in the
//! other cells, `doubts` words what it finds, and `plan` puts all that together. `tables` makes a
//! plan for a text, or one for each sheet of a workbook.

pub(super) mod cell;
mod columns;
pub(super) mod doubts;
mod header;
mod heading;
pub(super) mod likeness;
pub(super) mod plan;
mod sample;
pub(super) mod tables;
