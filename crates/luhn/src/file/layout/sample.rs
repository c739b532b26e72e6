//! The first rows of a table, from which its layout is judged.

use std::collections::BTreeMap;

use super::cell::{Cell, Shape, classify, has_long_number};
use crate::Checker;
use crate::file::read::row::Row;

pub(crate) struct Sample {
    /// None is empty, or a rule or a footer.
    pub(crate) rows: Vec<Row>,
    cells: Vec<Vec<Cell>>,
    pub(crate) width: usize,
    /// Whether it is drawn with rules, as `psql` and Markdown do it.
    pub(crate) is_drawn: bool,
}

impl Sample {
    pub(crate) fn new(mut rows: Vec<Row>, checker: &Checker) -> Self {
        // Among the numbers, a row of dashes stands for a missing one.
        let mut top = rows.iter().take_while(|row| {
            row.filled_cells() == 1 || !row.cells().any(|cell| has_long_number(&cell))
        });
        let is_bare = |row: &Row| classify(row, 0, checker).shape >= Shape::Short;
        let is_drawn = top
            .find(|row| row.is_rule() || is_bare(row))
            .is_some_and(Row::is_rule);
        rows.retain(|row| !(is_drawn && row.is_decoration()));
        let classified = |row: &Row| {
            (0..row.width())
                .map(|column| classify(row, column, checker))
                .collect()
        };
        Self {
            cells: rows.iter().map(classified).collect(),
            width: rows.iter().map(Row::width).max().unwrap_or(1),
            rows,
            is_drawn,
        }
    }

    /// Looks at a column anew, by other rules.
    pub(crate) fn reclassify(&mut self, column: usize, checker: &Checker) {
        for (row, cells) in self.rows.iter().zip(&mut self.cells) {
            if let Some(cell) = cells.get_mut(column) {
                *cell = classify(row, column, checker);
            }
        }
    }

    pub(crate) fn cell(&self, place: usize, column: usize) -> Cell {
        self.cells[place].get(column).copied().unwrap_or_default()
    }

    /// A column's cells, from the row at `top` down.
    pub(crate) fn column(&self, column: usize, top: usize) -> impl Iterator<Item = Cell> + Clone {
        (top..self.rows.len()).map(move |place| self.cell(place, column))
    }

    /// How many digits a column's long numbers mostly have, or 0.
    pub(crate) fn usual_digits(&self, column: usize) -> usize {
        let long = self
            .column(column, 0)
            .filter(|cell| cell.shape == Shape::Long);
        commonest(long.map(|cell| cell.digits)).0
    }

    /// How much sense a way of splitting makes: the valid numbers in its best column, plus the
    /// rows that have the same several cells, or in a list the rows that are whole numbers.
    pub(crate) fn tidiness(&self, is_table: bool) -> usize {
        // Within a cell a tab would be skipped like a space, and join two columns into one number.
        let count = |column: usize, test: fn(Cell) -> bool| {
            let cells = self.column(column, 0).zip(&self.rows);
            cells
                .filter(|(cell, row)| {
                    test(*cell) && (is_table || !row.cell(0).trim().contains('\t'))
                })
                .count()
        };
        let regular = if is_table {
            commonest(self.rows.iter().map(Row::width).filter(|&width| width > 1)).1
        } else {
            count(0, |cell| cell.shape >= Shape::Short)
        };
        let valid = (0..self.width).map(|column| count(column, |cell| cell.passes));
        regular + valid.max().unwrap_or(0)
    }
}

/// The commonest value, the largest on a tie, and how often it occurs.
pub(crate) fn commonest(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    values.for_each(|value| *counts.entry(value).or_insert(0) += 1);
    counts
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .unwrap_or_default()
}
