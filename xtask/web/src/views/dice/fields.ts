import type { Form } from "../../form/form";

export const FIELDS = {
  program: { label: "Your roll", isOperand: true },
  first: { label: "One side", flag: "A" },
  second: { label: "The other side", flag: "B" },
  ask: {
    label: "Question",
    options: { odds: "Exact odds", versus: "Versus", roll: "Roll", simulate: "Simulate" },
    needs: {
      versus: { first: ({ program }: Record<string, string>) => program || "9d4", second: "6d6" },
    },
  },
  chance: {
    label: "Chance of",
    options: { probability: "Exactly", at_least: "At least", at_most: "At most" },
  },
  counting: {
    label: "Count in",
    options: { exact: "Fractions", floats: "Floats" },
    switches: { floats: "approximate" },
  },
  effort: { label: "Effort", placeholder: "1", hint: "Times the usual work" },
  "explode-depth": { label: "Explosion depth", placeholder: "as needed" },
  "up-to": { label: "List up to", placeholder: "as needed", hint: "For endless results" },
  times: { label: "Rolls", placeholder: "1" },
  trials: { label: "Trials", placeholder: "100,000" },
  seed: { label: "Seed", fallback: "1" },
};

export type DiceForm = Form<typeof FIELDS>;

/** The fields that hold notation. */
export type Source = "program" | "first" | "second";

export const sourcesOf = ({ values }: Pick<DiceForm, "values">): Source[] =>
  values.ask === "versus" ? ["first", "second"] : ["program"];
