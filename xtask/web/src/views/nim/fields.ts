import type { Form } from "../../form/form";
import { flag, operands } from "../../run/arguments";

export const FIELDS = {
  rules: {
    label: "Game",
    options: {
      nim: "Nim: take any number",
      half: "Half: take up to half",
      subtract: "Take only certain amounts",
      kayles: "Kayles: knock down 1 or 2",
      dawson: "Dawson’s chess",
      grundy: "Grundy’s game: split unevenly",
      wythoff: "Wythoff’s game: one pile or both",
      octal: "Any octal game",
    },
    needs: { subtract: { amounts: "1,3,4" }, octal: { code: "0.07" } },
  },
  amounts: {
    label: "Amounts",
    hint: "Such as 1,3,4 or 2-5, squares, primes or powers-of-2",
    flag: "rules",
    isRequired: true,
  },
  code: { label: "Octal code", hint: "Such as 0.77", flag: "rules", isRequired: true },
  piles: { label: "Piles", hint: "Such as 3 4 5", isRequired: true, isOperand: true },
  "last-move": {
    label: "The last move",
    options: { "": "As usual", wins: "Wins", loses: "Loses" },
  },
  first: { label: "First to move", options: { you: "You", computer: "Your opponent" } },
  opponent: {
    label: "Opponent",
    options: { perfect: "Perfect", careless: "Careless", friend: "A friend" },
  },
  /** The position after each move, as in `1.4.5_1.4.4`. */
  played: { label: "Moves" },
};

export type GameForm = Form<typeof FIELDS>;
export type Rules = GameForm["values"]["rules"];

export const shown = ({ rules }: GameForm["values"]) => [
  ...(rules === "subtract" ? (["amounts"] as const) : rules === "octal" ? (["code"] as const) : []),
  ...(["rules", "piles", "last-move", "first", "opponent", "played"] as const),
];

/** A start for each game from which the first player can win. */
export const OPENINGS: Record<Rules, string> = {
  nim: "3 4 5",
  half: "24",
  subtract: "20",
  kayles: "11",
  dawson: "13",
  grundy: "12",
  wythoff: "7 10",
  octal: "6 9",
};

export const SPLITTING: Rules[] = ["kayles", "dawson", "grundy", "octal"];

export function solveCommand({ values, flags }: GameForm, piles: string[], more: string[] = []) {
  const { rules, amounts, code } = values;
  const detail = rules === "subtract" ? `:${amounts}` : rules === "octal" ? `:${code}` : "";
  const game = [...flag("rules", rules + detail), ...flags("last-move")];
  return ["nim-game", "solve", ...game, ...more, ...operands(...piles)];
}
