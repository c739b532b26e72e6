//! The rows of an export that are no bets: totals, deposits, and second copies of a trade.

use heptad_common::Note;
use num_rational::BigRational;
use num_traits::Zero;

use super::Cell;
use super::amount::Amount;
use super::table::{Place, Row, Table, has_digit};

/// The labels of rows that sum up the others.
const TOTALS: &str = "total totals subtotal sum average avg mean balance net profit summe gesamt \
                      saldo somme totale totaal";
/// The words that such a label may have besides.
const FILLERS: &str = "grand closing final all of trades bets hands loss p&l p/l pnl";
/// What a statement calls money that is paid in or out. MetaTrader calls it `balance`.
const TRANSFERS: &str = "balance deposit withdrawal withdraw transfer einzahlung auszahlung";

/// Tells the rows that sum up the others by how the bets of a table look.
pub(super) struct Totals {
    /// The index of the first closing row.
    footer: usize,
    are_bets_dated: bool,
    do_bets_begin_with_tickers: bool,
}

impl Totals {
    pub(super) fn of(table: &Table, column: usize) -> Self {
        let rows = table.data();
        let is_ticker = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_uppercase());
        let tickers = rows.iter().filter_map(|row| row.filled().next());
        let footer = footer(table, column);
        let is_bet = |row: &&Row| has_digit(row.cell(column)) && !row.filled().any(is_total);
        Self {
            footer,
            are_bets_dated: rows.iter().any(Row::is_dated)
                && rows[..footer].iter().filter(is_bet).all(Row::is_dated),
            do_bets_begin_with_tickers: 2 * tickers.filter(|it| is_ticker(it)).count() > rows.len(),
        }
    }

    /// The label of the row at `index`, if that is a total. A bet on a game's total has a date or a
    /// name beside it, so a label counts only before bare amounts, or in a row that lacks the date.
    pub(super) fn label<'a>(&self, index: usize, row: &'a Row) -> Option<&'a str> {
        let first = row.filled().next()?;
        if index >= self.footer {
            return Some(first);
        }
        if self.are_bets_dated && !row.is_dated() {
            return row.filled().find(|cell| is_total(cell));
        }
        let is_ticker = first == "NET" && self.do_bets_begin_with_tickers;
        let are_amounts = || row.filled().skip(1).all(|cell| Amount::of(cell).is_some());
        (is_total(first) && !is_ticker && are_amounts()).then_some(first)
    }
}

/// In a table whose rows begin with a date or a number, those at the end that begin with a word
/// close it. A plain list may close with a label on one line and its amount on the next.
fn footer(table: &Table, column: usize) -> usize {
    let rows = table.data();
    let is_labelled = |row: &&Row| !row.cell(0).is_empty() && !has_digit(row.cell(0));
    let body = rows.len() - rows.iter().rev().take_while(is_labelled).count();
    match rows {
        [.., label, _]
            if column == 0
                && is_total(label.cell(0))
                && table.heading(0) != Some(label.cell(0)) =>
        {
            rows.len() - 2
        }
        _ if column > 0 && body >= 3 && rows[..body].iter().all(|it| has_digit(it.cell(0))) => body,
        _ => rows.len(),
    }
}

/// Whether a cell is a label such as `Total` or `Net profit:`.
fn is_total(cell: &str) -> bool {
    let mut words =
        (cell.split([' ', ':', '(', ')'])).filter(|word| word.contains(char::is_alphabetic));
    words.clone().any(|word| is_in(TOTALS, word))
        && words.all(|word| is_in(TOTALS, word) || is_in(FILLERS, word))
}

/// The cell that marks a row as a deposit or a withdrawal.
pub(super) fn transfer(row: &Row) -> Option<&str> {
    row.filled().find(|cell| is_in(TRANSFERS, cell))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it.eq_ignore_ascii_case(word))
}

/// TradingView lists each trade twice under its number, at entry and at exit, with the same profit.
pub(super) fn drop_second_copies(table: &Table, cells: &mut Vec<Cell<'_>>) -> Option<Note> {
    let (pairs, rest) = cells.as_chunks();
    let is_one_trade = |[(entry, _), (exit, _)]: &[Cell<'_>; 2]| {
        let number = |place: &Place<'_>| table.row_of(place).cell(0).parse::<u64>().ok();
        entry.text == exit.text
            && entry.text != table.row_of(entry).cell(0)
            && number(entry).is_some()
            && number(entry) == number(exit)
    };
    if pairs.len() < 2 || !rest.is_empty() || !pairs.iter().all(is_one_trade) {
        return None;
    }
    *cells = cells.drain(..).step_by(2).collect();
    Some(Note::new(
        "each trade is on two rows with one number and one result, and is counted once",
    ))
}

/// A last value that is the sum of the others is left out if its row is labelled so, or is emptier
/// than the one above. In a plain list it may be a result, so it stays, with a warning.
pub(super) fn drop_unnamed_total(
    table: &Table,
    cells: &[Cell<'_>],
    values: &mut Vec<BigRational>,
) -> Option<Note> {
    let (last, others) = values.split_last()?;
    if others.len() < 3 || last.is_zero() || others.iter().sum::<BigRational>() != *last {
        return None;
    }
    let [(above, _), (place, _)] = cells.last_chunk()?;
    let (above, row) = (table.row_of(above), table.row_of(place));
    if row.filled().count() >= above.filled().count() && !row.filled().any(is_total) {
        return Some(Note::warning(format!(
            "{place} is the sum of the results above it; if it is their total, delete it"
        )));
    }
    values.pop();
    Some(Note::new(format!(
        "left out {place} as summing up the others"
    )))
}
