import { OF_KIND, type Question, type RuinForm } from "./fields";

const EVENING = { start: "200", bet: "10", goal: "300", within: "200" };

/** Common games. Each is a whole form, with amounts in the game's own unit. */
export const GAMES: Record<string, Partial<Question>> = {
  "Roulette, red or black": { ...EVENING, kind: "even", p: "18/37" },
  "American roulette, red or black": { ...EVENING, kind: "even", p: "18/38" },
  "Roulette, one number": { ...EVENING, kind: "odds", p: "1/37", odds: "35/1" },
  "Craps, pass line": { ...EVENING, kind: "table", payouts: "pass" },
  "Craps, pass with 3-4-5 odds": { ...EVENING, kind: "table", payouts: "pass-345x" },
  "Baccarat, banker": { ...EVENING, kind: "table", payouts: "banker" },
  "Video poker, 9/6 Jacks or Better": { ...EVENING, kind: "table", payouts: "jacks-9-6" },
  "Blackjack at a 0.5% house edge": { ...EVENING, kind: "rate", rate: "-0.005", sd: "1.15" },
  "Six-deck blackjack, hand by hand": { ...EVENING, kind: "table", payouts: "blackjack" },
  "Poker, winning 4 big blinds per 100": {
    kind: "rate",
    rate: "4",
    sd: "90",
    per: "100",
    start: "5000",
  },
  "Sports at −110, right 55% of the time": { ...EVENING, kind: "odds", p: "55%", odds: "-110" },
  "A fair coin": { ...EVENING, kind: "even", p: "1/2" },
};

/** The game whose bet is the one on the screen, if there is one. */
export function gameOf({ values, shown }: RuinForm) {
  const names = ["kind" as const, ...OF_KIND[values.kind]];
  if (!names.every((name) => shown.includes(name))) return undefined;
  const matches = (game: string) =>
    names.every((name) => (GAMES[game][name] ?? "") === values[name]);
  return Object.keys(GAMES).find(matches);
}

export const START = GAMES["Roulette, red or black"];
const SPORTS = { kind: "odds", p: "55%", odds: "-110" } as const;

export const EXAMPLES: Record<string, Partial<Question>> = {
  "Does a martingale help?": { ...START, strategy: "martingale", "max-bet": "100" },
  "A poker bankroll": {
    ...GAMES["Poker, winning 4 big blinds per 100"],
    ask: "bankroll",
    risk: "5%",
  },
  "A bet that lasts the night": {
    ask: "find",
    p: "18/37",
    risk: "5%",
    start: "1000",
    within: "300",
  },
  "An hour of craps": { ask: "session", kind: "table", payouts: "pass", bet: "10", within: "30" },
  "My worst losing streak": {
    ...SPORTS,
    ask: "bankroll",
    of: "streak",
    risk: "50%",
    within: "1000",
  },
  "Am I a winning bettor?": { ask: "luck", kind: "odds", odds: "-110", record: "119-83" },
  "A trader’s exported file": { kind: "results", column: "Net P&L", start: "2000", within: "100" },
  "A trader’s drawdown limit": {
    kind: "odds",
    p: "40%",
    odds: "2/1",
    start: "50,000",
    goal: "53,000",
    bet: "250",
    drawdown: "2000",
  },
  "A challenge’s daily loss limit": {
    kind: "odds",
    p: "48%",
    odds: "8/5",
    start: "100,000",
    goal: "110,000",
    floor: "90,000",
    bet: "2000",
    "per-day": "4",
    "daily-loss": "5000",
  },
  "The Kelly bet": { ...SPORTS, ask: "kelly", start: "1000" },
  "A season at half Kelly": {
    ...SPORTS,
    ask: "simulate",
    trials: "10,000",
    start: "1000",
    within: "500",
    strategy: "fraction",
    fraction: "kelly/2",
  },
};

/** Made-up trades, laid out as a broker exports them. */
export const SAMPLE_FILE = new File(
  [
    `Ticket,Symbol,Quantity,Net P&L
101,ABC,2,$240.00
102,XYZ,1,($120.00)
103,ABC,1,($80.00)
104,XYZ,3,$360.00
105,XYZ,2,($200.00)
106,ABC,1,$40.00
107,ABC,2,$160.00
108,XYZ,2,($280.00)
109,ABC,1,$120.00
110,XYZ,1,($40.00)
`,
  ],
  "example-trades.csv",
);
