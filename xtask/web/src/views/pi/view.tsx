import { Action, Field, Switch } from "../../form/controls";
import { useForm } from "../../form/form";
import { freshSeed } from "../../run/arguments";
import { Workbench } from "../../ui/workbench";
import { Judged, Spread } from "./classroom";
import { METHODS, Methods } from "./methods";
import { Throw } from "./throw";

const FIELDS = {
  ask: {
    label: "Question",
    options: {
      throw: "Throw darts",
      compare: "Compare the methods",
      repeat: "A whole class",
      estimate: "My own throws",
    },
    needs: {
      throw: { darts: "100,000" },
      compare: { darts: "100,000" },
      repeat: { each: "100" },
      estimate: { hits: "152", thrown: "200" },
    },
  },
  method: { label: "Where the darts land", options: METHODS },
  darts: { label: "Darts", hint: "Such as 5000 or 1e8", isRequired: true },
  each: { label: "Darts each", flag: "darts", isRequired: true },
  repeat: { label: "Throwers", fallback: "1000" },
  hits: { label: "In the circle", isRequired: true },
  thrown: { label: "On the square", hint: "Hits included", flag: "darts", isRequired: true },
  seed: { label: "Seed", hint: "Repeats a run", fallback: "1" },
};

const ASKED = {
  throw: ["darts", "seed", "method"],
  compare: ["darts", "seed"],
  repeat: ["each", "repeat", "seed"],
  estimate: ["thrown", "hits"],
} as const;

export function Pi() {
  const form = useForm(FIELDS, {
    example: { darts: "100,000" },
    shown: ({ ask }) => ["ask", ...ASKED[ask]],
  });
  const { ask } = form.values;
  const run = form.flags(...ASKED[ask]);
  const question = (
    <>
      {ASKED[ask].map((name) => (
        <Field key={name} form={form} name={name} wide={name === "method"} />
      ))}
      {ask !== "estimate" && (
        <Action label="Throw again" onClick={() => form.set({ seed: freshSeed() })} />
      )}
    </>
  );
  return (
    <>
      <Switch form={form} name="ask" tabs />
      <Workbench form={form} question={question}>
        {ask === "throw" && <Throw run={run} />}
        {ask === "compare" && <Methods run={run} />}
        {ask === "repeat" && <Spread run={run} />}
        {ask === "estimate" && <Judged run={run} />}
      </Workbench>
    </>
  );
}
