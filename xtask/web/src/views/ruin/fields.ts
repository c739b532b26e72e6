// The form. Each field that describes the game has the name of its flag.

import type { FieldSpec, Values } from "../../form/fields";
import type { Form } from "../../form/form";

export const FIELDS = {
  ask: {
    label: "Question",
    options: {
      odds: "Will I go broke?",
      bankroll: "How much do I need?",
      find: "What bet can I afford?",
      kelly: "What bet grows fastest?",
      session: "How will a session end?",
      simulate: "Sample paths",
      luck: "Skill or luck?",
      forum: "The forum’s claims",
    },
    needs: {
      bankroll: { risk: "5%" },
      find: { risk: "5%" },
      session: { within: "100" },
      simulate: {
        trials: "10,000",
        // Only a game that is sure to end can be played out.
        within: ({ goal }: Record<string, string>) => (goal.trim() ? "" : "1000"),
      },
    },
    owns: { luck: { record: "119-83", within: "15,000" } },
  },

  kind: {
    label: "Kind of bet",
    options: {
      even: "Even money",
      odds: "Fixed odds",
      table: "A table of payouts",
      rate: "A win rate, as in poker",
      results: "My past results, from a file",
    },
    needs: {
      odds: { odds: "-110" },
      table: { payouts: "+2:30%, 0:10%, -1:60%" },
      rate: { rate: "4", sd: "90", per: "100" },
    },
    // A rate and past results already have a size, which a stake left over would multiply.
    owns: { rate: { bet: "" }, results: { bet: "" } },
  },
  p: { label: "Chance to win", placeholder: "50%", hint: "Such as 47% or 18/37" },
  odds: { label: "Odds", hint: "−110, +150, 35/1 or 1.91", isRequired: true },
  payouts: {
    label: "Payouts",
    hint: "Each net gain for 1 staked, with its chance: +1.5:5%, +1:43%, -1:52%",
    isRequired: true,
  },
  rate: { label: "Win rate", hint: "In money or big blinds", isRequired: true },
  sd: { label: "Standard deviation", hint: "In the same unit", isRequired: true },
  per: { label: "Bets per rate", placeholder: "1", hint: "100 for a rate per 100 hands" },
  column: {
    label: "Column",
    placeholder: "find it",
    hint: "Its heading or number",
    isPrivate: true,
  },
  "decimal-mark": {
    label: "Decimal mark",
    options: { "": "Find it", point: "A point", comma: "A comma" },
    isPrivate: true,
  },
  record: { label: "Wins and losses", hint: "Such as 119-83", isRequired: true },

  start: { label: "Bankroll", placeholder: "no limit", hint: "In money" },
  bet: { label: "Bet", placeholder: "1", hint: "In money" },
  goal: {
    label: "Quit on reaching",
    placeholder: "never",
    hint: "A total, with the bankroll",
  },
  // Links hold a `goal` that the search for a bankroll ignores, so its own has another name.
  target: { label: "Quit on reaching", placeholder: "never", hint: "A total", flag: "goal" },
  within: { label: "Bets to play", placeholder: "no limit" },

  strategy: {
    label: "Staking",
    options: {
      flat: "The same bet every time",
      martingale: "Martingale: double after a loss",
      dalembert: "D’Alembert: up one, down one",
      fibonacci: "Fibonacci: up one, back two",
      paroli: "Paroli: double after a win",
      bold: "Bold: all that it takes",
      ladder: "My own ladder of stakes",
      fraction: "A share of the bankroll",
    },
    needs: { ladder: { stakes: "1,3,2,6" }, fraction: { fraction: "2%" } },
  },
  "max-bet": { label: "Table limit", placeholder: "none", hint: "The largest stake" },
  "when-short": {
    label: "If short of a bet",
    options: { "": "As usual", stop: "Stop", "all-in": "Go all in" },
  },
  stakes: { label: "Stakes", hint: "In bets, such as 1,3,2,6", isRequired: true },
  "on-win": { label: "After a win", placeholder: "reset", hint: "Rungs to move, or reset" },
  "on-loss": { label: "After a loss", placeholder: "+1", hint: "Rungs to move, or reset" },
  fraction: { label: "Share to bet", hint: "2%, kelly or kelly/2", isRequired: true },

  floor: { label: "Stop loss", placeholder: "none", hint: "Ruin at this bankroll" },
  streak: { label: "Losing streak", placeholder: "none", hint: "Ruin at so many in a row" },
  drawdown: {
    label: "Drawdown",
    placeholder: "none",
    hint: "Ruin this far below the peak: 500 or 20%",
  },
  "trail-until": {
    label: "Highest peak",
    placeholder: "none",
    hint: "The drawdown trails up to this bankroll",
  },
  "daily-loss": {
    label: "Daily loss limit",
    placeholder: "none",
    hint: "Ruin this much below the day’s opening",
  },
  "per-day": { label: "Bets a day", hint: "For the daily limit" },
  rebate: { label: "Cash back", placeholder: "none", hint: "Of each stake, such as 0.5%" },
  round: { label: "Round gains to", placeholder: "as needed", hint: "A step, such as 0.5" },

  of: {
    label: "What to find",
    options: { start: "The bankroll", drawdown: "The worst drawdown", streak: "The worst streak" },
  },
  sought: {
    label: "What to find",
    options: { bet: "The largest bet", edge: "The least chance or win rate" },
  },
  risk: { label: "Risk that you accept", hint: "Of ruin, such as 5%", isRequired: true },
  "at-least": { label: "A gain to hope for", placeholder: "none", hint: "In money" },
  trials: { label: "Games to play", placeholder: "100,000" },
  seed: { label: "Seed", fallback: "1", hint: "Repeats a run" },
};

export type Name = keyof typeof FIELDS;
export type Question = Values<typeof FIELDS>;
export type RuinForm = Form<typeof FIELDS>;

/** The fields that say what one bet pays. */
export const OF_KIND: Record<Question["kind"], Name[]> = {
  even: ["p"],
  odds: ["p", "odds"],
  table: ["payouts"],
  rate: ["rate", "sd", "per"],
  results: ["column", "decimal-mark"],
};

const OF_LUCK: Record<Question["kind"], Name[]> = {
  even: ["record"],
  odds: ["record", "odds"],
  table: [],
  rate: ["rate", "sd", "per", "within"],
  results: ["column", "decimal-mark"],
};

const RARE: Name[] = [
  ...(["floor", "streak", "drawdown", "trail-until"] as const),
  ...(["daily-loss", "per-day", "rebate", "round"] as const),
];

function ofStaking({ strategy, kind }: Question): Name[] {
  const limits: Name[] = kind === "even" ? ["max-bet", "when-short"] : ["max-bet"];
  if (strategy === "flat") return [];
  if (strategy === "bold") return ["max-bet"];
  if (strategy === "fraction") return ["fraction"];
  if (strategy === "ladder") return ["stakes", "on-win", "on-loss", ...limits];
  return limits;
}

/** A table and past results have no one chance or rate to vary. */
const hasOneEdge = ({ kind }: Question) => kind !== "table" && kind !== "results";

/** The field that `find` searches. */
export function soughtField(question: Question) {
  if (question.sought === "bet" || !hasOneEdge(question)) return "bet";
  return question.kind === "rate" ? "rate" : "p";
}

/** The fields that bear on a question, by their place on the screen. */
export function groupsOf(question: Question): Record<"bet" | "play" | "rare", Name[]> {
  const { ask, kind, of, strategy } = question;
  if (ask === "forum") return { bet: [], play: [], rare: [] };
  if (ask === "luck") return { bet: ["kind", ...OF_LUCK[kind]], play: [], rare: [] };
  const bet: Name[] = ["kind", ...OF_KIND[kind]];
  if (ask === "kelly") return { bet, play: ["start"], rare: [] };

  const unused: Name[] = [];
  if (ask === "bankroll") unused.push(of, ...(of === "start" ? (["goal"] as const) : []));
  if (ask === "find") unused.push(hasOneEdge(question) ? soughtField(question) : "bet");
  if (!hasOneEdge(question)) unused.push("sought");
  if (strategy === "bold" || strategy === "fraction") unused.push("bet");
  if (kind === "rate")
    unused.push("streak", "trail-until", "daily-loss", "per-day", "rebate", "round");
  const used = (names: Name[]) => names.filter((name) => !unused.includes(name));

  const only = (tab: Question["ask"], ...names: Name[]) => (ask === tab ? names : []);
  const play: Name[] = [
    ...only("bankroll", "of", "risk"),
    ...only("find", "sought", "risk"),
    ...(["start", "bet", "goal"] as const),
    ...(of === "start" ? only("bankroll", "target") : []),
    "within",
    ...only("session", "at-least"),
    ...only("simulate", "trials", "seed"),
    "strategy",
    ...ofStaking(question),
  ];
  return { bet: used(bet), play: used(play), rare: used(RARE) };
}

export const shown = (question: Question): Name[] => [
  "ask",
  ...Object.values(groupsOf(question)).flat(),
];

/** Each field names its unit, which the kind of bet decides. */
export function adjust({ ask, kind }: Question) {
  const specs: Partial<Record<Name, Partial<FieldSpec>>> = {};
  if (kind === "rate" || kind === "results") {
    const hint = kind === "rate" ? "In the win rate’s unit" : "In the file’s unit";
    specs.start = { hint };
    specs["at-least"] = { hint };
    specs.bet = {
      label: "Size",
      hint: kind === "rate" ? "Times the rate and deviation" : "Times your usual size",
    };
  }
  if (kind === "odds") specs.p = { placeholder: "", isRequired: true };
  if (ask === "session") specs.within = { placeholder: "", isRequired: true };
  if (ask === "luck") specs.within = { label: "Bets played", placeholder: "", isRequired: true };
  return specs;
}

/** The command line for the question on the screen. */
export function commandOf({ values, shown, files, flags }: RuinForm) {
  const { ask, kind, strategy } = values;
  // These only choose among other fields.
  const unspoken: Name[] = ["ask", "kind", "sought"];
  if (["flat", "ladder", "fraction"].includes(strategy)) unspoken.push("strategy");
  return [
    ...["ruin", ask, ...(ask === "find" ? [soughtField(values)] : [])],
    ...(kind === "results" ? [`--results=${files[0].name}`] : []),
    ...flags(...shown.filter((name) => !unspoken.includes(name))),
  ];
}
