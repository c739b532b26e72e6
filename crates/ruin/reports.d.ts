// Generated from the Rust reports. `INSTA_UPDATE=always cargo test --lib` rewrites it.

/**
 * The amount that changes along a [`Curve`].
 */
export type Along = "start" | "drawdown" | "streak" | "daily_loss" | "goal";

/**
 * The least safe start, or why there is none.
 */
export type Bankroll = {
/**
 * The answer in words, and on a second line the game that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The least start whose chance of ruin is at most the risk. It is the goal itself if every
 * start that must bet is too risky.
 */
bankroll: number | null,
/**
 * Why no start will do.
 */
reason: NoBankroll | null,
/**
 * The mean gain of one bet; at even money or with a changing stake, of each unit staked.
 */
edge: Exact,
/**
 * The mean gain of each unit staked. Results and a win rate have no stake.
 */
edge_staked: Exact | null,
/**
 * The odds from that start.
 */
odds: Odds | null,
/**
 * How those odds were found.
 */
method: Method | null,
/**
 * The most that their chances may be off by.
 */
error: number | null,
/**
 * The step that the gains were rounded to, if they were.
 */
rounded_to: Exact | null, };

/**
 * The chance of a gain above `low` and at most `high`. No bar holds both sessions that are ahead
 * and sessions that are not.
 */
export type Bar = {
/**
 * The left edge.
 */
low: number,
/**
 * The right edge.
 */
high: number,
/**
 * The chance of a gain between them.
 */
chance: number,
/**
 * Whether those gains are above 0.
 */
ahead: boolean, };

/**
 * One claim, beside the truth.
 */
export type Claim = {
/**
 * What the forum says.
 */
claim: string,
/**
 * What is so.
 */
truth: string,
/**
 * The true values of the claim's figures, in their order.
 */
values: Array<Exact>,
/**
 * How the two compare.
 */
verdict: Verdict, };

/**
 * The claims, and the experiment done again.
 */
export type Classic = {
/**
 * The answer in words.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The game, the forum's way of betting, and the terms that the claims use.
 */
setting: Array<string>,
/**
 * The forum's claims, in the order of its argument.
 */
claims: Array<Claim>,
/**
 * The forum's run, as quoted.
 */
forum: ForumRun,
/**
 * The experiment that was done again.
 */
experiment: Experiment,
/**
 * One run, with every flip drawn.
 */
run: Run,
/**
 * Many runs.
 */
repeat: Spread,
/**
 * The share of all seeds that end ahead, by a theory that holds when a run has many wins.
 */
expected_ahead: number,
/**
 * The standard deviation of the net, by the same theory.
 */
expected_std_dev: number, };

/**
 * The chances from 0 to twice the game's own amount, or for a start up to the goal.
 */
export type Curve = {
/**
 * The amount that changes.
 */
of: Along,
/**
 * Its name for an axis, with its unit if that is not money.
 */
label: string,
/**
 * In ascending order. They lie closer together where the curve is steep, and are fewer if each
 * is much work.
 */
points: Array<Point>,
/**
 * The game itself, which is among them.
 */
own: Point,
/**
 * The chances change only in jumps this far apart. `None` if they change more smoothly.
 */
step: number | null, };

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
 * The rules of a run.
 */
export type Experiment = { beans: number, target: number, rounds: number, };

/**
 * One finished game.
 */
export type FinishedGame = {
/**
 * Its place in the run, from 1.
 */
game: number,
/**
 * Whether it reached the target.
 */
won: boolean,
/**
 * The most beans held.
 */
peak: number,
/**
 * Its rounds, a lost one included.
 */
rounds: number,
/**
 * The net of the run after it.
 */
net: number, };

/**
 * The run that the forum reported.
 */
export type ForumRun = {
/**
 * The beans that each game started with.
 */
beans: number,
/**
 * The gain that won a game.
 */
target: number,
/**
 * The rounds played.
 */
rounds: number,
/**
 * The games won.
 */
wins: number,
/**
 * The games lost.
 */
losses: number,
/**
 * The beans gained.
 */
net: number, };

/**
 * The value that just keeps to a risk.
 */
export type Found = {
/**
 * The answer in words, and on a second line the game that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * What was looked for.
 */
of: Unknown,
/**
 * The bet, the chance or the win rate. `None` if none keeps to the risk.
 */
value: number | null,
/**
 * The odds at that value.
 */
odds: Odds | null, };

/**
 * Two piles that add up to a height, and whose fair game lasts the square of the time to fall.
 */
export type Gravity = {
/**
 * The answer in words.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The height n, in metres.
 */
height: number,
/**
 * The larger root k of 2n/9.8 = k(n − k).
 */
large_pile: number,
/**
 * The rest, n − k.
 */
small_pile: number,
/**
 * The mean length of the game, k(n − k).
 */
flips: number,
/**
 * The square root of the flips.
 */
seconds: number, };

/**
 * The Kelly stake of a bet.
 */
export type Kelly = {
/**
 * The answer in words, and on a second line the bet that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The f that makes the mean of ln(1 + f × gain) greatest; 0 with no edge. It may pass 1 if the
 * worst loss is less than the stake.
 */
fraction: Exact,
/**
 * That mean: the rate at which the wealth grows a bet, in the long run.
 */
growth: Exact,
/**
 * The mean gain of a bet of 1.
 */
edge: Exact,
/**
 * The mean gain of each unit staked. Results and a win rate have no stake.
 */
edge_staked: Exact | null,
/**
 * That fraction of the wealth, if it was given. For results it is a multiple of their size,
 * and for returns it is the money that earns them.
 */
stake: Exact | null,
/**
 * How the answer was found: exact, or continuous for a win rate.
 */
method: Method,
/**
 * Always `None`, since nothing is rounded or simulated.
 */
error: number | null,
/**
 * Whether the bet is only a model of real play, as a [`Rate`](crate::Rate) is.
 */
approximation: boolean, };

/**
 * How well luck alone explains a player's results.
 */
export type Luck = {
/**
 * The answer in words.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The chance that a player who only breaks even does at least as well.
 */
luck: number,
/**
 * The mean gain of a bet: of each 1 staked for a record, and a share of the wealth for returns.
 */
mean: number,
/**
 * The 95% interval for that mean: Wilson's, the normal one, or Student's.
 */
interval: [number, number],
/**
 * The bets that were made.
 */
bets: number,
/**
 * The bets in all after which the interval would leave out 0, if the mean and the spread
 * stayed as they are. Null if that is never, or after more than 10¹⁵.
 */
bets_needed: number | null, };

/**
 * How an answer was found.
 */
export type Method = "exact" | "rounded" | "continuous" | "simulated";

/**
 * Why no start will do.
 */
export type NoBankroll = "ruin_is_certain" | "ruin_is_always_possible" | "ruined_anyway";

/**
 * A remark about an answer. In JSON it is a string.
 */
export type Note = string;

/**
 * The chances of a game, and its length. In an exact answer each value is a fraction where a short
 * one was found, and is otherwise good to 12 significant digits.
 *
 * The fields about bets and stakes are `None` when the bets are limited.
 */
export type Odds = {
/**
 * The answer in words, and on a second line the game that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The chance of reaching the goal; 0 without one.
 */
win: Exact,
/**
 * The chance of ruin.
 */
ruin: Exact,
/**
 * The mean of the final wealth less the start. `None` for a fraction that is staked with no
 * start, and for a few games in which it would take too long.
 */
mean_gain: Exact | null,
/**
 * The mean gain of one bet; at even money or with a changing stake, of each unit staked.
 */
edge: Exact,
/**
 * The mean gain of each unit staked. Results and a win rate have no stake.
 */
edge_staked: Exact | null,
/**
 * The mean number of bets.
 */
mean_bets: Exact | null,
/**
 * The variance of the number of bets, for bets that win, lose or push one fixed amount.
 */
variance_bets: Exact | null,
/**
 * The mean number of bets in the games that are won, for the same bets.
 */
mean_bets_given_win: Exact | null,
/**
 * The mean number of bets in the games that end in ruin, for the same bets.
 */
mean_bets_given_ruin: Exact | null,
/**
 * The mean total of the stakes, at even money.
 */
mean_staked: Exact | null,
/**
 * The median of the final wealth, where nothing can ruin and the bets are limited.
 */
median_wealth: Exact | null,
/**
 * The chance of ending below the start, in the same games.
 */
behind: Exact | null,
/**
 * How the answer was found.
 */
method: Method,
/**
 * The most that a chance may be off by, with 95% confidence if it was simulated. `None` if the
 * answer is exact or continuous.
 */
error: number | null,
/**
 * Whether the method is other than exact.
 */
approximation: boolean,
/**
 * The step that the gains were rounded to, if they were.
 */
rounded_to: Exact | null, };

/**
 * One way for a session to end.
 */
export type Outcome = {
/**
 * The final wealth less the start.
 */
gain: Exact,
/**
 * The chance of exactly that gain.
 */
chance: Exact, };

/**
 * The wealth of many games at the same moments. A game that is over keeps its last wealth.
 */
export type Paths = {
/**
 * The moments, as numbers of bets, from 0.
 */
bets: Array<number>,
/**
 * The 5th, 25th, 50th, 75th and 95th percentile of wealth at each moment.
 */
percentiles: Array<[number, number, number, number, number]>,
/**
 * The mean wealth at each moment.
 */
means: Array<number>,
/**
 * The games that the percentiles are taken from.
 */
games: number,
/**
 * The wealth at each moment in a few of those games, each up to its end.
 */
samples: Array<Array<number>>, };

/**
 * A point of the law of the gain.
 */
export type Percentile = {
/**
 * From 0 to 100.
 */
percent: Exact,
/**
 * The least possible gain that at least this percentage of sessions do not pass.
 */
gain: Exact, };

/**
 * The chances at one value of the amount.
 */
export type Point = {
/**
 * The value.
 */
at: number,
/**
 * The chance of reaching the goal.
 */
win: number,
/**
 * The chance of ruin.
 */
ruin: number, };

/**
 * The result of a run.
 */
export type Run = {
/**
 * The answer in words.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The games won.
 */
wins: number,
/**
 * The games lost.
 */
losses: number,
/**
 * The wins out of the finished games, if any finished.
 */
win_share: number | null,
/**
 * `wins × target − losses × beans`.
 */
net: number,
/**
 * The gain in the game still open, as of its last finished round.
 */
unfinished: number,
/**
 * The rounds finished.
 */
rounds: number,
/**
 * The flips drawn.
 */
flips: number,
/**
 * The seed that repeats the run.
 */
seed: string,
/**
 * Whether the observer stopped the run early.
 */
partial: boolean, };

/**
 * The gain when play stops: at the goal, at ruin, or at the limit on bets.
 */
export type Session = {
/**
 * The answer in words, and on a second line the game that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The chance of a gain above 0.
 */
ahead: Exact,
/**
 * The chance of a gain of exactly 0.
 */
even: Exact,
/**
 * The chance of a gain below 0.
 */
behind: Exact,
/**
 * The chance of reaching the goal; 0 without one.
 */
win: Exact,
/**
 * The chance of ruin.
 */
ruin: Exact,
/**
 * The mean of the gain.
 */
mean_gain: Exact,
/**
 * The standard deviation of the gain.
 */
sd_gain: Exact,
/**
 * The chance of the gain that [`Marks::at_least`] names, or more.
 */
at_least: Exact | null,
/**
 * The percentiles that were asked for, in that order.
 */
percentiles: Array<Percentile>,
/**
 * The middle 99.8% of the law in bars of one width, less the empty ones. For a player who
 * stakes a fraction, it is the logarithms of their wealths that have one width.
 */
histogram: Array<Bar>,
/**
 * Every final gain from the lowest up, if they were asked for.
 */
outcomes?: Array<Outcome>,
/**
 * How the answer was found.
 */
method: Method,
/**
 * The most that a chance may be off by, with 95% confidence if it was simulated. `None` if the
 * answer is exact or continuous.
 */
error: number | null,
/**
 * Whether the method is other than exact.
 */
approximation: boolean,
/**
 * The step that the gains were rounded to, if they were.
 */
rounded_to: Exact | null,
/**
 * The mean gain of each unit staked. Results and a win rate have no stake.
 */
edge_staked: Exact | null, };

/**
 * Estimates of a game's odds, each with its 95% interval. It dereferences to its [`Estimate`].
 */
export type Simulation = {
/**
 * The answer in words, and on a second line the game that it is for.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The solved odds. `None` if the game is too large to solve.
 */
exact: Odds | null,
/**
 * Always simulated.
 */
method: Method,
/**
 * The most that a chance is off by, with 95% confidence.
 */
error: number,
/**
 * Always `None`: the true table is played.
 */
rounded_to: Exact | null,
/**
 * The games played.
 */
trials: number,
/**
 * The share of games that reached the goal.
 */
win: number,
/**
 * The share of games that ended in ruin.
 */
ruin: number,
/**
 * The interval for the chance of a win.
 */
win_interval: [number, number],
/**
 * The interval for the chance of ruin.
 */
ruin_interval: [number, number],
/**
 * The mean number of bets; `None` when the bets are limited.
 */
mean_bets: number | null,
/**
 * The interval for that mean. One game gives none.
 */
mean_bets_interval: [number, number] | null,
/**
 * The mean of the final wealth less the start.
 */
mean_gain: number,
/**
 * The interval for that mean. One game gives none.
 */
mean_gain_interval: [number, number] | null,
/**
 * The seed that repeats the simulation.
 */
seed: string,
/**
 * Whether the observer stopped the simulation early.
 */
partial: boolean, };

/**
 * How the net varies from run to run.
 */
export type Spread = {
/**
 * The answer in words.
 */
summary: string,
/**
 * What else a reader should know.
 */
notes: Array<Note>,
/**
 * The runs played.
 */
runs: number,
/**
 * The share of runs with a net above 0.
 */
ahead: number,
/**
 * The 95% interval for that share.
 */
ahead_interval: [number, number],
/**
 * The mean of the nets. A net leaves out the gain in the game still open, so its expectation
 * is at most 0.
 */
mean_net: number,
/**
 * The 95% interval for that mean. One run gives none.
 */
mean_net_interval: [number, number] | null,
/**
 * The standard deviation of the nets. One run gives none.
 */
std_dev: number | null,
/**
 * The seed that repeats all the runs.
 */
seed: string,
/**
 * Whether the observer stopped the work early.
 */
partial: boolean,
/**
 * The mean of the net plus the gain in the game still open. Its expectation is 0.
 */
mean_gain: number,
/**
 * The 95% interval for that mean. One run gives none.
 */
mean_gain_interval: [number, number] | null, };

/**
 * What [`find`] looks for.
 */
export type Unknown = "bet" | "p" | "rate";

/**
 * How a claim stands up.
 */
export type Verdict = "true" | "close" | "misleading" | "false";
