import { Examples, Field, Switch } from "../../form/controls";
import { useForm, type Values } from "../../form/form";
import { operands } from "../../run/arguments";
import { Workbench } from "../../ui/workbench";
import { Count, Records } from "./search";
import { Trace } from "./trace";

const FIELDS = {
  ask: {
    label: "Question",
    options: { trace: "One number", count: "Many numbers", records: "The slowest" },
    needs: { trace: { start: "89" }, count: { below: "100,000" }, records: { below: "100,000" } },
  },
  start: { label: "Start", hint: "Written in the base", isRequired: true, isOperand: true },
  below: { label: "Numbers below", hint: "Written in base 10", isRequired: true },
  base: { label: "Base", placeholder: "10", hint: "From 2 to 36" },
  "max-iterations": { label: "Most steps", placeholder: "500" },
};

const EXAMPLES: Record<string, Partial<Values<typeof FIELDS>>> = {
  "349 is quick": { start: "349" },
  "196 is open": { start: "196" },
  "293 steps": { start: "1000206827388999999095750" },
  "A proof in base 2": { start: "10110", base: "2" },
};

export function Lychrel() {
  const form = useForm(FIELDS, {
    example: { start: "89" },
    shown: ({ ask }) => ["ask", ask === "trace" ? "start" : "below", "base", "max-iterations"],
  });
  const { ask, start } = form.values;
  const command = ["lychrel", ask, ...form.flags("base", "max-iterations")];
  const question = (
    <>
      <Field form={form} name={ask === "trace" ? "start" : "below"} wide />
      <Field form={form} name="base" />
      <Field form={form} name="max-iterations" />
    </>
  );
  const aside = <Examples examples={EXAMPLES} onPick={(example) => form.fill(example)} />;
  return (
    <>
      <Switch form={form} name="ask" tabs />
      <Workbench form={form} question={question} aside={aside}>
        {ask === "trace" && <Trace args={[...command, ...operands(start.trim())]} />}
        {ask === "count" && <Count args={[...command, ...form.flags("below")]} />}
        {ask === "records" && (
          <Records
            args={[...command, ...form.flags("below")]}
            onPick={(start) => form.set({ ask: "trace", start })}
          />
        )}
      </Workbench>
    </>
  );
}
