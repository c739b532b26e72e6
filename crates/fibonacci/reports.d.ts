// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * The first Fibonacci number of some kind, counting from F(1).
 */
export type First = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * Its index.
 */
index: string, };

/**
 * A [`Guess`](crate::Guess), or that there is none.
 */
export type Guessed = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The length of both lists.
 */
order: number | null,
/**
 * C₁ to C_d.
 */
signature: Array<string> | null,
/**
 * The first terms.
 */
initial: Array<string> | null,
/**
 * The terms beyond those that determine the rule.
 */
spare_terms: number | null, };

/**
 * Where a value stands among the Fibonacci numbers from F(0) on.
 */
export type Index = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The smallest index with that value, if it is a term.
 */
index: string | null,
/**
 * If it is no term, the largest term below it.
 */
below: string | null,
/**
 * That term's index.
 */
below_index: string | null,
/**
 * If it is no term, the smallest term above it.
 */
above: string | null,
/**
 * That term's index.
 */
above_index: string | null, };

/**
 * What a list of terms is.
 */
export type List = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The index at which it starts.
 */
from: string, } & { terms: Array<string> };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * The parts of a term that were asked for.
 */
export type Parts = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * Its first digits, cut off rather than rounded.
 */
leading: string | null,
/**
 * Its last digits, padded with zeros.
 */
trailing: string | null,
/**
 * Its length.
 */
digits: string | null, };

/**
 * When remainders repeat.
 */
export type Period = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The least number of terms after which they do.
 */
period: string,
/**
 * The terms before the first that repeats.
 */
preperiod: string, };

/**
 * A term or a sum, whole or as a remainder.
 */
export type Term = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * In decimal.
 */
value: string,
/**
 * The length of a whole value, without its sign.
 */
digits?: string, };

/**
 * A value as a sum of Fibonacci numbers of which no two are neighbours.
 */
export type Zeckendorf = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * Their indices, falling, and none below 2.
 */
indices: Array<number>, };
