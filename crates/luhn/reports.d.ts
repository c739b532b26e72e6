// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * The verdicts on some numbers.
 */
export type Checks = {
/**
 * A lone number's verdict with its reason, or else the counts.
 */
summary: string,
/**
 * What may mislead.
 */
notes: Array<Note>,
/**
 * One for each number, unless they were handed over as they came.
 */
results: Array<Outcome>, };

/**
 * A payload with its check digit.
 */
export type Completion = {
/**
 * The digit and the number, in words.
 */
summary: string,
/**
 * What may mislead.
 */
notes: Array<Note>,
/**
 * The symbol that was added.
 */
check_digit: string,
/**
 * The whole number, without separators.
 */
number: string, };

/**
 * A number's sums, in both orders.
 */
export type Explained = {
/**
 * Each digit, from the left.
 */
steps: Array<Step>,
/**
 * The values of the last symbol and every other one before it, from the right.
 */
kept: Array<number>,
/**
 * Their sum.
 */
kept_sum: number,
/**
 * Twice the values of the rest, from the right.
 */
doubled: Array<number>,
/**
 * The sum of the digits of those.
 */
doubled_sum: number,
/**
 * The two sums together. A valid number's is a multiple of `modulus`.
 */
total: number,
/**
 * 10, or the size of the alphabet. La Poste's SIRETs have 5, and nothing doubled.
 */
modulus: number,
/**
 * For an invalid number, each swap of neighbours that makes it valid.
 */
swaps: Array<Swap>, };

/**
 * A cell whose number is not valid.
 */
export type Failure = {
/**
 * The line of the file on which the row starts, or the row of the sheet, from 1.
 */
line: number,
/**
 * The cell, masked and cut short unless it is asked for unmasked.
 */
number: string,
/**
 * Invalid or malformed.
 */
verdict: Verdict,
/**
 * Why, as a code.
 */
reason: Reason,
/**
 * Why, as a sentence.
 */
message: string,
/**
 * The cell's column, from 1.
 */
column: number,
/**
 * The file, with any card in its name masked.
 */
path: string,
/**
 * The column's heading, if there is a header.
 */
heading: string | null,
/**
 * The sheet, in a workbook.
 */
sheet: string | null,
/**
 * The line in words, with the file, the sheet and the column where there are several.
 */
place: string, };

/**
 * What one or more exports came to. Their failures are handed over one by one, as they are found.
 */
export type FileReport = {
/**
 * The counts, in words.
 */
summary: string,
/**
 * What was checked and what was left out.
 */
notes: Array<Note>,
/**
 * How many cells were checked. With one column, that is how many rows.
 */
total: number,
/**
 * Those that pass.
 */
valid: number,
/**
 * Those that read as a number and fail.
 */
invalid: number,
/**
 * Those that do not read as a number.
 */
malformed: number,
/**
 * Those of the notes that may hide a bad number.
 */
warnings: Array<string>,
/**
 * Whether every row was checked, in every sheet and column that was not left out by choice.
 */
is_complete: boolean, } & { failures: Array<Failure> };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * The verdict on one number.
 */
export type Outcome = {
/**
 * The number as it was given.
 */
input: string,
/**
 * The verdict with its reason, in words.
 */
summary: string,
/**
 * If they were asked for, the sums, which a malformed number lacks.
 */
explanation?: Explained | null,
/**
 * Whether the number passes.
 */
verdict: Verdict,
/**
 * If not, why, as a code.
 */
reason: Reason | null,
/**
 * The same as a sentence, which never repeats the number.
 */
message: string | null,
/**
 * For [`Kind::Card`], the brand, whenever it reads as a number with a known prefix.
 */
brand: string | null, };

/**
 * Why a number fails. In JSON it is a stable code, such as `wrong_checksum`.
 */
export type Reason = "wrong_checksum" | "wrong_length" | "wrong_prefix" | "unknown_brand" | "all_zeros" | "excel_zero_tail" | "excel_scientific" | "decimal_point" | "empty" | "too_short" | "signed" | "masked" | "bad_character" | "wrong_date" | "wrong_citizenship" | "duplicate" | "several_numbers" | "uncomputed_formula";

/**
 * What one summed symbol adds to the total.
 */
export type Step = {
/**
 * The symbol's value.
 */
value: number,
/**
 * Twice that, if it is one of those that are doubled.
 */
doubled: number | null,
/**
 * The value, or the sum of the digits of its double.
 */
adds: number, };

/**
 * Two neighbours that may have been typed in the wrong order.
 */
export type Swap = {
/**
 * The place of the first, counting symbols from 1 at the left.
 */
position: number,
/**
 * The number with the two swapped.
 */
number: string, };

/**
 * The outcome of a check.
 */
export type Verdict = "valid" | "invalid" | "malformed";
