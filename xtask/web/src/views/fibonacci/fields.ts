import type { Values } from "../../form/fields";
import type { Form } from "../../form/form";

export const FIELDS = {
  ask: {
    label: "Question",
    options: {
      term: "One term",
      list: "A list of terms",
      guess: "Guess the rule",
      first: "First with n digits",
      index: "Is it a term?",
      pisano: "Period",
    },
    needs: {
      term: { index: "1000" },
      list: { count: "20" },
      guess: { terms: "0, 1, 1, 4, 9, 25, 64, 169, 441" },
      first: { digits: "1000" },
      index: { value: "100" },
    },
    owns: { pisano: { mod: "10" }, guess: { mod: "" } },
  },
  sequence: {
    label: "Sequence",
    options: { fibonacci: "Fibonacci", lucas: "Lucas", own: "Your own rule" },
    switches: { lucas: "lucas" },
    needs: { own: { signature: "1,1,1", initial: "0,0,1" } },
  },
  signature: { label: "Coefficients", hint: "For a(n−1), a(n−2), …", isRequired: true },
  initial: { label: "First terms", hint: "From a(0) on", isRequired: true },
  index: { label: "Index", hint: "Such as 100, −7 or 1e100", isRequired: true, isOperand: true },
  from: { label: "From index", placeholder: "0" },
  count: { label: "How many", isRequired: true },
  mod: { label: "Modulus", placeholder: "none", hint: "Such as 10^9+7" },
  digits: { label: "Digits", hint: "Such as 1000 or 1e30", isRequired: true },
  value: { label: "Number", isRequired: true, isOperand: true },
  terms: {
    label: "The terms that you know",
    hint: "Parted by commas or spaces",
    isRequired: true,
    isOperand: true,
  },
};

export type SequenceForm = Form<typeof FIELDS>;

type Question = Values<typeof FIELDS>;

export const ASKED = {
  term: ["index", "mod"],
  list: ["from", "count", "mod"],
  guess: ["terms", "mod"],
  first: ["digits"],
  index: ["value"],
  pisano: ["mod"],
} as const;

export function shown({ ask, sequence }: Question) {
  const hasSequence = ask === "term" || ask === "list";
  return [
    "ask" as const,
    ...(hasSequence ? (["sequence"] as const) : []),
    ...(hasSequence && sequence === "own" ? (["signature", "initial"] as const) : []),
    ...ASKED[ask],
  ];
}

export const adjust = ({ ask }: Question) =>
  ask === "pisano" ? { mod: { placeholder: "", isRequired: true, isOperand: true } } : {};

/** The flags that choose the sequence. */
export const sequenceFlags = ({ flags }: SequenceForm) => flags("sequence", "signature", "initial");
