//! Products of huge numbers, by Fourier transform.
//!
//! Limbs are the coefficients of a polynomial. A product of up to 2N coefficients loses nothing
//! modulo x^N − i: its lower half becomes the real parts, and its upper half the imaginary parts.
//! Weighting coefficient *j* by i^(j/N) turns that into a cyclic product, which a transform of
//! length N does. That transform is split into short ones down the columns and along the rows of
//! the limb grid, so that each fits the cache and planning costs next to nothing.

use std::f64::consts::TAU;
use std::sync::Arc;

use multiversion::multiversion;
use rayon::prelude::*;
use rustfft::num_complex::Complex64 as Complex;
use rustfft::{Fft, FftPlanner};

use super::limbs::{COLUMNS, Limbs, carry_column};
use super::resize;
use crate::Error;

/// Rows that are copied out together, so that each visit to a column uses several cache lines.
const ROWS_AT_ONCE: usize = 16;
/// Added to a stride, since a power of two would send every column to the same cache set.
const PADDING: usize = 4;
/// Each pass is cut into this many tasks for the threads.
const TASKS: usize = 16;
/// A row's twiddles are products from two tables, of this length and of 512 over it.
const FINE_TWIDDLES: usize = 16;

/// The factors of a², ab and b² in a sum of those three.
#[derive(Debug, Clone, Copy)]
pub(super) struct Form(pub(super) [f64; 3]);

/// The two spectra. They are allocated once, since fresh pages cost as much as the arithmetic.
pub(super) struct Workspace {
    spectra: [Vec<Complex>; 2],
    planner: FftPlanner<f64>,
}

impl Workspace {
    /// For factors of up to `length` limbs.
    pub(super) fn new(length: usize) -> Result<Self, Error> {
        let mut spectra = [Vec::new(), Vec::new()];
        let size = (rows_for(length) + PADDING) * COLUMNS;
        spectra
            .par_iter_mut()
            .try_for_each(|spectrum| resize(spectrum, size))?;
        Ok(Self {
            spectra,
            planner: FftPlanner::new(),
        })
    }

    /// Replaces the first numbers of `pair`, which have up to `length` limbs, by `forms` of the
    /// two. Returns the most that any coefficient had to be rounded by.
    pub(super) fn evaluate(
        &mut self,
        forms: &[Form],
        pair: &mut [Limbs; 2],
        length: usize,
    ) -> Result<f64, Error> {
        let plan = Plan::new(rows_for(length), &mut self.planner);
        let mut spectra = self
            .spectra
            .each_mut()
            .map(|spectrum| &mut spectrum[..plan.stride * COLUMNS]);
        for (number, spectrum) in pair.iter().zip(&mut spectra) {
            plan.enter_columns(number, spectrum);
        }
        plan.multiply_rows(&mut spectra, forms);
        let mut worst = 0.0;
        for (number, spectrum) in pair.iter_mut().zip(spectra).take(forms.len()) {
            resize(&mut number.grid, 2 * plan.rows * COLUMNS)?;
            worst = plan.leave_columns(spectrum, number).max(worst);
        }
        Ok(worst)
    }
}

fn rows_for(length: usize) -> usize {
    smooth(length.div_ceil(COLUMNS))
}

/// The least size from `least` that is 8, 9, 10, 12 or 15 times a power of two, or is tiny.
pub(super) fn smooth(least: usize) -> usize {
    let sizes = [1, 9, 5, 3, 15].map(|odd| odd * least.div_ceil(odd).next_power_of_two());
    sizes.into_iter().min().unwrap_or(least)
}

/// e^(2πi × part/whole), from an angle that is reduced exactly first.
fn turn(part: i64, whole: usize) -> Complex {
    let whole = whole as i64;
    let nearest = (part + whole / 2).rem_euclid(whole) - whole / 2;
    Complex::cis(TAU * (nearest as f64 / whole as f64))
}

struct Plan {
    rows: usize,
    stride: usize,
    /// Forward and inverse.
    down: [Arc<dyn Fft<f64>>; 2],
    along: [Arc<dyn Fft<f64>>; 2],
    /// Each row's share of the weights; each column's share is part of the twiddles.
    weights: Vec<Complex>,
}

impl Plan {
    fn new(rows: usize, planner: &mut FftPlanner<f64>) -> Self {
        let mut both = |size| {
            [
                planner.plan_fft_forward(size),
                planner.plan_fft_inverse(size),
            ]
        };
        Self {
            rows,
            stride: rows + PADDING,
            down: both(rows),
            along: both(COLUMNS),
            weights: (0..rows).map(|row| turn(row as i64, 4 * rows)).collect(),
        }
    }

    fn enter_columns(&self, number: &Limbs, spectrum: &mut [Complex]) {
        let tasks = spectrum.par_chunks_mut(COLUMNS / TASKS * self.stride);
        tasks.enumerate().for_each(|(task, columns)| {
            let mut scratch = scratch_for(&self.down);
            for (offset, column) in columns.chunks_exact_mut(self.stride).enumerate() {
                let limbs = number.column(task * COLUMNS / TASKS + offset);
                let column = &mut column[..self.rows];
                for ((value, &limb), weight) in column.iter_mut().zip(limbs).zip(&self.weights) {
                    *value = weight * f64::from(limb);
                }
                column[limbs.len().min(self.rows)..].fill(Complex::ZERO);
                self.down[0].process_with_scratch(column, &mut scratch);
            }
        });
    }

    fn multiply_rows(&self, spectra: &mut [&mut [Complex]; 2], forms: &[Form]) {
        let height = self.rows.div_ceil(TASKS).next_multiple_of(ROWS_AT_ONCE);
        let mut bands: Vec<[Vec<&mut [Complex]>; 2]> = Vec::new();
        bands.resize_with(self.rows.div_ceil(height), Default::default);
        for (side, spectrum) in spectra.iter_mut().enumerate() {
            for column in spectrum.chunks_exact_mut(self.stride) {
                for (band, piece) in bands.iter_mut().zip(column[..self.rows].chunks_mut(height)) {
                    band[side].push(piece);
                }
            }
        }
        bands.into_par_iter().enumerate().for_each_init(
            || {
                [(); 2].map(|()| {
                    vec![Complex::ZERO; ROWS_AT_ONCE.min(self.rows) * (COLUMNS + PADDING)]
                })
            },
            |copies, (place, band)| self.multiply_band(place * height, band, copies, forms),
        );
    }

    /// `band` holds, for both spectra, every column's piece from `first_row` on.
    fn multiply_band(
        &self,
        first_row: usize,
        mut band: [Vec<&mut [Complex]>; 2],
        copies: &mut [Vec<Complex>; 2],
        forms: &[Form],
    ) {
        const WIDTH: usize = COLUMNS + PADDING;
        let mut scratch = scratch_for(&self.along);
        let height = band[0][0].len();
        for top in (0..height).step_by(ROWS_AT_ONCE) {
            let rows = top..height.min(top + ROWS_AT_ONCE);
            for (pieces, copy) in band.iter().zip(&mut *copies) {
                for (column, piece) in pieces.iter().enumerate() {
                    for (row, value) in copy.chunks_exact_mut(WIDTH).zip(&piece[rows.clone()]) {
                        row[column] = *value;
                    }
                }
            }
            for (offset, row) in rows.clone().enumerate() {
                let mut both = copies
                    .each_mut()
                    .map(|copy| &mut copy[offset * WIDTH..][..COLUMNS]);
                let twiddles = self.twiddles(first_row + row);
                for values in &mut both {
                    twist(values, &twiddles, 1.0);
                    self.along[0].process_with_scratch(values, &mut scratch);
                }
                apply(forms, &mut both);
                for values in &mut both[..forms.len()] {
                    self.along[1].process_with_scratch(values, &mut scratch);
                    twist(values, &twiddles, -1.0);
                }
            }
            for (pieces, copy) in band.iter_mut().zip(&*copies).take(forms.len()) {
                for (column, piece) in pieces.iter_mut().enumerate() {
                    for (row, value) in copy.chunks_exact(WIDTH).zip(&mut piece[rows.clone()]) {
                        *value = row[column];
                    }
                }
            }
        }
    }

    fn twiddles(&self, row: usize) -> [Complex; COLUMNS] {
        let at = |column: usize| {
            turn(
                column as i64 * (1 - 4 * row as i64),
                4 * self.rows * COLUMNS,
            )
        };
        let fine: [Complex; FINE_TWIDDLES] = std::array::from_fn(at);
        let mut twiddles = [Complex::ZERO; COLUMNS];
        for (place, run) in twiddles.chunks_exact_mut(FINE_TWIDDLES).enumerate() {
            run.fill(at(place * FINE_TWIDDLES));
            twist(run, &fine, 1.0);
        }
        twiddles
    }

    fn leave_columns(&self, spectrum: &mut [Complex], number: &mut Limbs) -> f64 {
        let (rows, base) = (self.rows, f64::from(number.base));
        let scale = 1.0 / (rows * COLUMNS) as f64;
        let tasks = spectrum
            .par_chunks_mut(COLUMNS / TASKS * self.stride)
            .zip(number.grid.par_chunks_mut(COLUMNS / TASKS * 2 * rows));
        let leftovers: Vec<(Vec<f64>, f64)> = tasks
            .map(|(columns, grid)| {
                let mut scratch = scratch_for(&self.down);
                let (mut values, mut carries, mut worst) =
                    (vec![0.0; 2 * rows], vec![0.0; 2 * rows], 0.0);
                for (column, limbs) in columns
                    .chunks_exact_mut(self.stride)
                    .zip(grid.chunks_exact_mut(2 * rows))
                {
                    let column = &mut column[..rows];
                    self.down[1].process_with_scratch(column, &mut scratch);
                    twist(column, &self.weights, -1.0);
                    let (lower, upper) = values.split_at_mut(rows);
                    for ((value, lower), upper) in column.iter().zip(lower).zip(upper) {
                        (*lower, *upper) = (value.re * scale, value.im * scale);
                    }
                    worst = carry_column(&values, &mut carries, limbs, base).max(worst);
                }
                (carries, worst)
            })
            .collect();
        let mut worst = 0.0;
        for (task, (carries, error)) in leftovers.into_iter().enumerate() {
            number.absorb(carries, (task + 1) * COLUMNS / TASKS);
            worst = error.max(worst);
        }
        worst
    }
}

fn scratch_for(transforms: &[Arc<dyn Fft<f64>>; 2]) -> Vec<Complex> {
    let [forward, inverse] = transforms
        .each_ref()
        .map(|fft| fft.get_inplace_scratch_len());
    vec![Complex::ZERO; forward.max(inverse)]
}

/// Multiplies by `turns`, or by their inverses if `direction` is −1.
#[multiversion(targets("x86_64+avx2"))]
fn twist(values: &mut [Complex], turns: &[Complex], direction: f64) {
    for (value, turn) in values.iter_mut().zip(turns) {
        *value *= Complex::new(turn.re, turn.im * direction);
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn apply(forms: &[Form], both: &mut [&mut [Complex]; 2]) {
    let [left, right] = both;
    let (first, last) = (forms[0], forms[forms.len() - 1]);
    for (left, right) in left.iter_mut().zip(right.iter_mut()) {
        let products = [*left * *left, *left * *right, *right * *right];
        let sum = |Form(factors): Form| {
            products[0] * factors[0] + products[1] * factors[1] + products[2] * factors[2]
        };
        (*left, *right) = (sum(first), sum(last));
    }
}
