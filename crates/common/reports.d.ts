// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * What went wrong, where, and how it might be mended.
 */
export type Diagnostic = {
/**
 * The cause.
 */
message: string,
/**
 * The flag whose value is at fault or missing, such as `--bet`.
 */
flag: string | null,
/**
 * The start and end of the fault, in bytes of the user's text.
 */
span: [number, number] | null,
/**
 * Ways to mend it, the likeliest first.
 */
hints: Array<Hint>, };

/**
 * One way to mend an error.
 */
export type Hint = {
/**
 * What it is for.
 */
why: string,
/**
 * The whole input, mended.
 */
text: string, } | {
/**
 * What they are for.
 */
why: string,
/**
 * Words for the command line. A flag among them replaces one of the same name.
 */
args: Array<string>, };
