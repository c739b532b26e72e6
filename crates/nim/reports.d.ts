// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * What the player to move can do: enough for a program that knows no rules to offer a turn.
 */
export type Choices = {
/**
 * What a move may do, in words.
 */
rules: string,
/**
 * What the last move does.
 */
last_move: LastMove,
/**
 * In the order of [`Rules::moves`](crate::Rules::moves). With none, the game is over.
 */
legal_moves: Array<LegalMove>,
/**
 * A winning move if there is one. Otherwise it takes least, to leave most room for a mistake.
 */
best_move: LegalMove | null,
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The position, as it was read.
 */
piles: Array<string>,
/**
 * Who wins with best play.
 */
winner: Winner,
/**
 * One for each distinct winning result, in the order of the results.
 */
moves: Array<WinningMove>,
/**
 * False if the list was cut, which happens after 10,000 moves.
 */
all_moves_listed: boolean,
/**
 * Why, in words.
 */
explanation: string,
/**
 * Each pile's Grundy value, in order, if those decide the game. They do not in Wythoff's game,
 * nor where the last move loses, other than in `half`, `nim` and subtraction games.
 */
values: Array<string> | null,
/**
 * The exclusive or of those values.
 */
nim_sum: string | null, };

/**
 * What making the last move does for the player who makes it.
 */
export type LastMove = "wins" | "loses";

/**
 * A move and its outcome.
 */
export type LegalMove = {
/**
 * The move.
 */
action: string,
/**
 * Its pile, counted from 1, or none for a move from both.
 */
pile: number | null,
/**
 * The marbles that it takes from a pile.
 */
take: string,
/**
 * The first of the two piles that it splits the rest into, if it does.
 */
split_off: string | null,
/**
 * The piles afterwards, in their order and with the empty ones.
 */
piles: Array<string>,
/**
 * Whether it wins against best play.
 */
wins: boolean, };

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * The outcome of looking for a period.
 */
export type PeriodSearch = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The first pile of the repeating part, if a period was proved.
 */
preperiod: number | null,
/**
 * The length of that part.
 */
period: number | null,
/**
 * The largest pile whose value was computed.
 */
searched: number,
/**
 * Whether the observer stopped the search before its end.
 */
partial: boolean, };

/**
 * A solved position.
 */
export type Solution = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>,
/**
 * The position, as it was read.
 */
piles: Array<string>,
/**
 * Who wins with best play.
 */
winner: Winner,
/**
 * One for each distinct winning result, in the order of the results.
 */
moves: Array<WinningMove>,
/**
 * False if the list was cut, which happens after 10,000 moves.
 */
all_moves_listed: boolean,
/**
 * Why, in words.
 */
explanation: string,
/**
 * Each pile's Grundy value, in order, if those decide the game. They do not in Wythoff's game,
 * nor where the last move loses, other than in `half`, `nim` and subtraction games.
 */
values: Array<string> | null,
/**
 * The exclusive or of those values.
 */
nim_sum: string | null, };

/**
 * What a list of Grundy values is.
 */
export type ValueList = {
/**
 * The answer in a sentence.
 */
summary: string,
/**
 * What else to know of it.
 */
notes: Array<Note>, } & { values: Array<number> };

/**
 * Who wins with best play.
 */
export type Winner = "first" | "second";

/**
 * A move that wins.
 */
export type WinningMove = {
/**
 * The piles that it leaves, sorted and without the empty ones.
 */
result: Array<string>,
/**
 * How to get there.
 */
action: string, };
