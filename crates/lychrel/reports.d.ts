// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * How many starts have each delay.
 */
export type Count = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>, format: number,
/**
 * The starts that reached no palindrome.
 */
candidates: string,
/**
 * The others, by rising delay. Delays that no start has are left out.
 */
delays: Array<Delay>,
/**
 * The first start that is left out.
 */
below: string,
/**
 * The part that [`count`](Self::count) and [`records`](Self::records) cover, if not all.
 */
shard: Shard | null, base: number, max_iterations: number, oeis: boolean,
/**
 * Whether numbers are read and written in decimal, whatever the base.
 */
decimal?: boolean, };

/**
 * The starts with one delay.
 */
export type Delay = {
/**
 * The delay.
 */
iterations: number,
/**
 * How many starts have it.
 */
count: string, };

/**
 * What a list of starts is.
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
 * The first start that is left out.
 */
below: string,
/**
 * The part that [`count`](Self::count) and [`records`](Self::records) cover, if not all.
 */
shard: Shard | null, base: number, max_iterations: number, oeis: boolean,
/**
 * Whether numbers are read and written in decimal, whatever the base.
 */
decimal?: boolean, } & { numbers: Array<string> };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * The end of one start's path.
 */
export type Outcome = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The start.
 */
start: string,
/**
 * The base of the additions.
 */
base: number,
/**
 * The most additions that were tried.
 */
max_iterations: number,
/**
 * The delay, if a palindrome came.
 */
iterations: number | null,
/**
 * That palindrome.
 */
palindrome: string | null,
/**
 * Whether it is proved that none ever comes.
 */
proved: boolean,
/**
 * The additions in one round of the proof.
 */
proof_cycle: number | null,
/**
 * The pattern of the proof, in digits of the base.
 */
proof_pattern: Proof | null,
/**
 * The proof in words.
 */
explanation: string | null, } & { steps: Array<string> };

/**
 * A pattern that the sums repeat for ever, without a palindrome.
 *
 * After `iteration` additions the sum is `head`, then `run` times `left_digit`, then `middle`, then
 * `run` times `right_digit`, then `tail`. Every `cycle` additions, `run` rises by `growth`.
 */
export type Proof = {
/**
 * The additions after which the pattern was first seen.
 */
iteration: number,
/**
 * The additions from one appearance to the next.
 */
cycle: number,
/**
 * The digits before the first run.
 */
head: string,
/**
 * The digit of the first run.
 */
left_digit: string,
/**
 * The digits between the runs.
 */
middle: string,
/**
 * The digit of the second run.
 */
right_digit: string,
/**
 * The digits after the second run, as many as in `head`.
 */
tail: string,
/**
 * The length of each run at first.
 */
run: number,
/**
 * What each run gains in a cycle.
 */
growth: number, };

/**
 * One record.
 */
export type Record = {
/**
 * The start, as the rules of the search write it.
 */
start: string,
/**
 * Its delay.
 */
iterations: number, };

/**
 * The starts that take longer than all before them, or the first with each delay.
 */
export type Records = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>, format: number,
/**
 * Whether `records` has the smallest start with every delay.
 */
each_delay?: boolean,
/**
 * By rising delay.
 */
records: Array<Record>,
/**
 * The first start that is left out.
 */
below: string,
/**
 * The part that [`count`](Self::count) and [`records`](Self::records) cover, if not all.
 */
shard: Shard | null, base: number, max_iterations: number, oeis: boolean,
/**
 * Whether numbers are read and written in decimal, whatever the base.
 */
decimal?: boolean, };

/**
 * One of several equal parts of a search. It displays as `2/4`.
 */
export type Shard = { index: number, count: number, };
