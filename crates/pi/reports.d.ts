// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * One bar of a histogram.
 */
export type Bin = {
/**
 * The estimate at its middle.
 */
estimate: number,
/**
 * The runs that fell in it.
 */
runs: number, };

/**
 * The errors of all methods as the darts grow.
 */
export type Comparison = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * By size, and then by method.
 */
errors: Array<MethodError>,
/**
 * The independent runs behind each error.
 */
runs: number,
/**
 * The seed that repeats the comparison.
 */
seed: string, };

/**
 * What a run of darts says about π.
 */
export type Estimate = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * How the darts were spread.
 */
method: Method,
/**
 * The darts that were really thrown.
 */
darts: number,
/**
 * Those that landed in the circle.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Holds π in about 95% of runs.
 */
interval: [number, number],
/**
 * The estimate less π.
 */
error: number,
/**
 * The independent patterns whose spread gave the interval; `None` for random darts.
 */
replicates: number | null,
/**
 * Whether the observer stopped the run early. The interval still holds for what was thrown.
 */
partial: boolean,
/**
 * The seed that repeats the run.
 */
seed: string, };

/**
 * A run with the data of its pictures.
 */
export type History = {
/**
 * See [`Estimate::first_darts`].
 */
first_darts: Array<Landing>,
/**
 * See [`Estimate::convergence`].
 */
convergence: Array<Reading>,
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * How the darts were spread.
 */
method: Method,
/**
 * The darts that were really thrown.
 */
darts: number,
/**
 * Those that landed in the circle.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Holds π in about 95% of runs.
 */
interval: [number, number],
/**
 * The estimate less π.
 */
error: number,
/**
 * The independent patterns whose spread gave the interval; `None` for random darts.
 */
replicates: number | null,
/**
 * Whether the observer stopped the run early. The interval still holds for what was thrown.
 */
partial: boolean,
/**
 * The seed that repeats the run.
 */
seed: string, };

/**
 * What real throws say about π, and what π says about the throws.
 */
export type Judgement = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The estimate less π.
 */
error: number,
/**
 * Whether π lies in the interval.
 */
covers_pi: boolean,
/**
 * The mean hits of so many darts, if they land evenly on the square.
 */
expected_hits: number,
/**
 * The error in standard deviations of such darts. π is in the interval up to ±1.96.
 */
z_score: number,
/**
 * The darts thrown.
 */
darts: number,
/**
 * Those that landed in the circle.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Holds π in about 95% of runs.
 */
interval: [number, number], };

/**
 * One dart, and the estimate once it has landed.
 */
export type Landing = {
/**
 * Across, from −1 to 1; from 0 on a quadrant.
 */
x: number,
/**
 * Up, likewise.
 */
y: number,
/**
 * Whether it lies in the circle.
 */
hit: boolean,
/**
 * The darts so far, with this one.
 */
darts: number,
/**
 * The hits among them.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Wilson's interval. `None` within a pattern, whose darts depend on each other.
 */
interval: [number, number] | null, };

/**
 * How the darts are spread.
 */
export type Method = "random" | "stratified" | "sobol";

/**
 * One method at one size.
 */
export type MethodError = {
/**
 * The method.
 */
method: Method,
/**
 * The darts really thrown in each run.
 */
darts: number,
/**
 * The root mean square of the runs' errors. It is uncertain by 1/√(2 × runs) of itself.
 */
rms_error: number, };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * An estimate of π with its interval.
 *
 * It prints as `π ≈ 3.1419 ± 0.0032`. Few darts give a lopsided interval, which no ± describes, so
 * it then prints as `π ≈ 2.80, likely between 1.59 and 3.57`.
 */
export type Reading = {
/**
 * The darts thrown.
 */
darts: number,
/**
 * Those that landed in the circle.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Holds π in about 95% of runs.
 */
interval: [number, number], };

/**
 * One run among many.
 */
export type Run = {
/**
 * Whether its interval holds π.
 */
covers_pi: boolean,
/**
 * The seed that repeats this run alone.
 */
seed: string,
/**
 * The darts thrown.
 */
darts: number,
/**
 * Those that landed in the circle.
 */
hits: number,
/**
 * 4 × hits / darts.
 */
estimate: number,
/**
 * Holds π in about 95% of runs.
 */
interval: [number, number], };

/**
 * How the estimates of independent runs spread.
 */
export type Spread = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * How the darts were spread.
 */
method: Method,
/**
 * The darts really thrown in each run.
 */
darts: number,
/**
 * How many runs were finished.
 */
repeats: number,
/**
 * The runs whose interval holds π.
 */
covered: number,
/**
 * Their share of all runs, which should be near 0.95.
 */
coverage: number,
/**
 * The mean of the estimates.
 */
mean: number,
/**
 * Their sample standard deviation; `None` for one run.
 */
standard_deviation: number | null,
/**
 * What theory gives for it; `None` unless the darts are random.
 */
expected_standard_deviation: number | null,
/**
 * The lowest estimate.
 */
lowest: number,
/**
 * The highest estimate.
 */
highest: number,
/**
 * The distance between the middles of neighbouring bins.
 */
bin_width: number,
/**
 * The estimates in up to 20 bins, each of which spans equally many counts of hits.
 */
histogram: Array<Bin>,
/**
 * Every run, in order.
 */
runs: Array<Run>,
/**
 * Whether the observer stopped the work early.
 */
partial: boolean,
/**
 * The seed that repeats all runs.
 */
seed: string, };
