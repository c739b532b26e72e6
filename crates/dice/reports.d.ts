// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * The play at one `best` or `worst` of the text.
 */
export type Choice = {
/**
 * Its text, on one line.
 */
choice: string,
/**
 * Whether it takes the highest mean, and not the lowest.
 */
is_best: boolean,
/**
 * The names whose values its options depend on.
 */
names: Array<string>,
/**
 * The decisions, with neighbouring values that take one option put together.
 */
rules: Array<Rule>,
/**
 * Each decision that can come up under best play, in the order of its known values.
 */
decisions: Array<Decision>, };

/**
 * Peter's chances, counted and simulated.
 */
export type ClassicReport = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * Other readings of the rolls, and the chains that were cut short.
 */
notes: Array<Note>,
/**
 * A sentence on how each roll was read.
 */
readings: Array<string>,
/**
 * Peter's total is higher.
 */
win: Exact,
/**
 * The totals are equal.
 */
draw: Exact,
/**
 * Colin's total is higher.
 */
loss: Exact,
/**
 * The simulated games.
 */
simulation: Games,
/**
 * Peter's totals.
 */
peter: Player,
/**
 * Colin's totals.
 */
colin: Player, };

/**
 * One option of a decision.
 */
export type Considered = {
/**
 * Its text, or the value that a `for` gives its name, as in `keep = [4, 4]`.
 */
option: string,
/**
 * Its mean, with best play from there on.
 */
mean: Exact, };

/**
 * The odds of one row.
 */
export type Counted = {
/**
 * A lone expression as it was typed, or one result of a longer program.
 */
expression: string,
/**
 * Whether the odds were counted in floats.
 */
approximation: boolean,
/**
 * The number of equally likely ways in all, if the odds are exact.
 */
total: string | null,
/**
 * The mean of a number.
 */
mean: Exact | null,
/**
 * The standard deviation of a number.
 */
std_dev: number | null,
/**
 * The median of a number, if it is listed.
 */
median: number | null,
/**
 * How likely a chain is to be cut short.
 */
cut_short: CutShort | null,
/**
 * What tells it from the other rows: its label and swept values, or else its formula.
 */
title: string,
/**
 * How it was read, in words.
 */
read_as: string,
/**
 * Whether it is only ever 0 or 1, so that its mean is a chance.
 */
is_question: boolean,
/**
 * For an endless result, the chance of what is not listed.
 */
more: Exact | null,
/**
 * For a tally, the mean count of each symbol.
 */
symbol_means: Record<string, Exact> | null,
/**
 * The chance of each outcome, unless only figures were asked for.
 */
outcomes: Array<ListedOutcome>,
/**
 * The play at each `best` and `worst`, if it was asked for.
 */
policy: Array<Choice> | null,
/**
 * The text after `show`.
 */
label: string | null,
/**
 * The swept values.
 */
where: Record<string, number>, };

/**
 * The chance that some die of a roll would have exploded again, or some endless call gone on,
 * where the count stopped.
 */
export type CutShort = {
/**
 * The chance, or a bound on it.
 */
chance: number,
/**
 * The true chance may be lower, because which dice are rolled depends on other rolls.
 */
is_upper_bound: boolean, };

/**
 * What the player knows, and does.
 */
export type Decision = {
/**
 * The value of each name: a number, the list of a pool's members, or a tally.
 */
known: Record<string, number | Record<string, number> | Array<number | Record<string, number>>>,
/**
 * The place among `options` of the one that is taken.
 */
taken: number,
/**
 * Each option in order.
 */
options: Array<Considered>, };

/**
 * What `dice dist` answers.
 */
export type DistReport = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * Other readings of the text, and what was cut or rounded.
 */
notes: Array<Note>,
/**
 * The language of the first program.
 */
language: Language,
/**
 * A sentence on how each result was read.
 */
readings: Array<string>,
/**
 * The rows of each program in turn.
 */
distributions: Array<Counted>, };

/**
 * A number that knows whether it is exact.
 *
 * In JSON it is `{"fraction": "3/4", "decimal": 0.75}`. The fraction is null when it is only
 * approximated or passes about 1,000 digits. A value outside the normal range of `f64` adds
 * `"scientific"`. Infinity is `{"fraction": "inf", "decimal": null}`.
 *
 * It displays as its fraction when JSON would show one, and otherwise to 12 significant digits.
 *
 * Values are ordered by size, at any magnitude. An approximation never equals a fraction, so the
 * two have no order when their sizes agree.
 */
export type Exact = { fraction: string | null, decimal: number | null, scientific?: string };

/**
 * A seeded run of games.
 */
export type Games = {
/**
 * The games played.
 */
games: number,
/**
 * Those that Peter won.
 */
wins: number,
/**
 * His share of the games.
 */
win_share: number,
/**
 * Wilson's 95% interval for his chance.
 */
interval: [number, number] | null,
/**
 * The seed that repeats the run.
 */
seed: string, };

/**
 * The language that a text was read in.
 */
export type Language = "dice" | "anydice";

/**
 * One outcome of a number or of a tally.
 */
export type ListedOutcome = {
/**
 * The number.
 */
value: number | null,
/**
 * If the odds are exact, its chance is this over `total`.
 */
ways: string | null,
/**
 * Its chance.
 */
probability: number,
/**
 * The chance of this number or a higher one.
 */
at_least: number | null,
/**
 * The chance of this number or a lower one.
 */
at_most: number | null,
/**
 * The tally.
 */
symbols: Record<string, number> | null, };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * One player's roll.
 */
export type Player = { expression: string, total: string, outcomes: Array<{ value: number, ways: string }> };

/**
 * What `dice roll` answers.
 */
export type RollReport = { rolls: Array<{ value: number | null, symbols: Record<string, number> | null, cut_short: boolean, label: string | null, where: Record<string, number>, caption: string, dice: Array<{ term: string, group: number, face: number | null, value: number | null, dropped: boolean, rerolled: boolean, exploded: boolean, symbols: Record<string, number> | null }> }>,
/**
 * What was rolled, and the result of a lone roll.
 */
summary: string,
/**
 * Other readings of the text, and the chains that were cut short.
 */
notes: Array<Note>,
/**
 * The language that the text was read in.
 */
language: Language,
/**
 * A sentence on how each result was read.
 */
readings: Array<string>,
/**
 * The seed that repeats the rolls.
 */
seed: string, };

/**
 * Neighbouring decisions that take the same option.
 */
export type Rule = {
/**
 * The known values, as in `k 0 to 19`.
 */
when: string,
/**
 * The option.
 */
take: string, };

/**
 * The rolls of one row.
 */
export type Simulated = {
/**
 * The rolls made.
 */
trials: number,
/**
 * Their mean, unless they are tallies.
 */
mean: number | null,
/**
 * A 95% interval for the true mean.
 */
interval: [number, number] | null,
/**
 * What came up.
 */
outcomes: Array<SimulatedOutcome>,
/**
 * The rolls in which a chain was cut short.
 */
cut_short: number,
/**
 * Whether the observer stopped this row early.
 */
partial: boolean,
/**
 * The seed that repeats the run.
 */
seed: string,
/**
 * What tells it from the other rows: its label and swept values, or else its formula.
 */
title: string,
/**
 * How it was read, in words.
 */
read_as: string,
/**
 * Whether it can only be 0 or 1, so that its mean is a share.
 */
is_question: boolean,
/**
 * For a tally, the mean count of each symbol.
 */
symbol_means: Record<string, number> | null,
/**
 * The 95% interval of each of those means.
 */
symbol_intervals: Record<string, [number, number] | null> | null,
/**
 * The text after `show`.
 */
label: string | null,
/**
 * The swept values.
 */
where: Record<string, number>, };

/**
 * How often one number or tally came up.
 */
export type SimulatedOutcome = {
/**
 * The number.
 */
value: number | null,
/**
 * The rolls that gave it.
 */
count: number,
/**
 * Their share of all the rolls.
 */
probability: number,
/**
 * The share that gave this number or a higher one.
 */
at_least: number | null,
/**
 * The share that gave this number or a lower one.
 */
at_most: number | null,
/**
 * The tally.
 */
symbols: Record<string, number> | null, };

/**
 * What `dice simulate` answers.
 */
export type SimulationReport = {
/**
 * The answer in a sentence, with its interval.
 */
summary: string,
/**
 * Other readings of the text, and the chains that were cut short.
 */
notes: Array<Note>,
/**
 * The language that the text was read in.
 */
language: Language,
/**
 * A sentence on how each result was read.
 */
readings: Array<string>, } & (Simulated | {
/**
 * The rows. Once the observer stops the run, the later ones are missing.
 */
simulations: Array<Simulated>,
/**
 * Whether the observer stopped the run.
 */
partial: boolean,
/**
 * The seed that repeats the run.
 */
seed: string, });

/**
 * What `dice versus` answers.
 */
export type VersusReport = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * Other readings of the text, and what was cut or rounded.
 */
notes: Array<Note>,
/**
 * A sentence on how each roll was read.
 */
readings: Array<string>,
/**
 * How likely a chain of the first roll is to be cut short.
 */
first_cut_short: CutShort | null,
/**
 * The same for the second.
 */
second_cut_short: CutShort | null,
/**
 * Whether either was counted in floats.
 */
approximation: boolean,
/**
 * The first is higher.
 */
win: Exact,
/**
 * They are equal.
 */
draw: Exact,
/**
 * The second is higher.
 */
loss: Exact, };
