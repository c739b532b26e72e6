import { Examples, Field, Switch } from "../../form/controls";
import { useForm, type Values } from "../../form/form";
import { Workbench } from "../../ui/workbench";
import { First, Index, Pisano } from "./facts";
import { ASKED, adjust, FIELDS, shown } from "./fields";
import { Guess } from "./guess";
import { List } from "./list";
import { Term } from "./term";

const EXAMPLES: Record<string, Partial<Values<typeof FIELDS>>> = {
  "The millionth": { index: "1e6" },
  "The googolth": { index: "1e100" },
  "A contest’s remainder": { index: "1e18", mod: "10^9+7" },
  Tribonacci: { ask: "list", count: "20", sequence: "own", signature: "1,1,1", initial: "0,0,1" },
  "Last digits repeat": { ask: "list", count: "120", mod: "10" },
  "Tilings of a 3 × 2n floor": { ask: "guess", terms: "1, 3, 11, 41, 153, 571, 2131" },
};

const ANSWERS = {
  term: Term,
  list: List,
  guess: Guess,
  first: First,
  index: Index,
  pisano: Pisano,
};

export function Fibonacci() {
  const form = useForm(FIELDS, { example: { index: "1000" }, shown, adjust });
  const { ask } = form.values;
  const question = (
    <>
      <Switch form={form} name="sequence" />
      <Field form={form} name="signature" />
      <Field form={form} name="initial" />
      {ASKED[ask].map((name, _, all) => (
        <Field
          key={name}
          form={form}
          name={name}
          wide={all.length === 1}
          lines={name === "terms" ? 4 : undefined}
        />
      ))}
    </>
  );
  const aside = <Examples examples={EXAMPLES} onPick={(example) => form.fill(example)} />;
  const Answer = ANSWERS[ask];
  return (
    <>
      <Switch form={form} name="ask" tabs />
      <Workbench form={form} question={question} aside={aside}>
        <Answer form={form} />
      </Workbench>
    </>
  );
}
