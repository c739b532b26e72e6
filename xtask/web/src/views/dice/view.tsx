import { useRef } from "preact/hooks";
import { Field, More, Segments } from "../../form/controls";
import { type Form, useForm } from "../../form/form";
import { fieldOf } from "../../form/hints";
import { counted } from "../../format";
import { freshSeed, operands } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { ProblemBox, stretchOf } from "../../ui/problem";
import { Workbench } from "../../ui/workbench";
import { Editor } from "./editor";
import { type DiceForm, FIELDS, sourcesOf } from "./fields";
import { Reference } from "./reference";
import { asDistribution, type Distribution, type Simulation } from "./report";
import { Result } from "./result";
import { type Roll, Rolls } from "./rolls";
import { Rows } from "./rows";
import { type Contest, Versus } from "./versus";

type Report =
  | { distributions: Distribution[] }
  | Contest
  | { rolls: Roll[] }
  | { simulations: Simulation[] }
  | Simulation;

const SETTINGS = {
  odds: ["explode-depth", "effort", "up-to"],
  versus: ["explode-depth", "effort"],
  roll: ["explode-depth", "times"],
  simulate: ["explode-depth", "trials"],
} as const;

const isExact = (ask: string) => ask === "odds" || ask === "versus";

const START = { program: 'show "3d6": 3d6;\nshow "best 3 of 4": 4d6kh3' };

export function Dice() {
  const form = useForm(FIELDS, {
    example: START,
    shown: (values) => [
      ...(["ask", "chance", isExact(values.ask) ? "counting" : "seed"] as const),
      ...sourcesOf({ values }),
      ...SETTINGS[values.ask],
    ],
  });
  const { ask, counting } = form.values;
  const answer = useAnswer<Report>(commandOf(form));
  const settings = SETTINGS[ask];

  // A refusal stays until the next result, so that the page does not jump at every key.
  const last = useRef(answer.result);
  last.current = answer.result ?? last.current;
  const refusal = last.current?.kind === "problem" && last.current.isRefusal ? last.current : null;
  const isFresh = !!answer.result;
  const refused = refusal && isFresh && fieldOf(refusal.flag, form as unknown as Form);

  const question = (
    <>
      <Segments
        spec={FIELDS.ask}
        value={ask}
        onChange={(ask) => form.set({ ask: ask as never, seed: isExact(ask) ? "" : freshSeed() })}
      />
      {sourcesOf(form).map((name) => (
        <Editor
          key={name}
          name={name}
          label={FIELDS[name].label}
          text={form.values[name]}
          cause={refusal && name === refused ? stretchOf(refusal, form.values[name]) : undefined}
          isShort={name !== "program"}
          onChange={(text) => form.set({ [name]: text }, "typing")}
        />
      ))}
      {refusal && <ProblemBox problem={refusal} isStale={!isFresh} />}
      <More
        label="Settings"
        isUsed={counting !== "exact" || settings.some((name) => form.values[name])}
      >
        {settings.map((name) => (
          <Field key={name} form={form} name={name} />
        ))}
        <Field form={form} name={isExact(ask) ? "counting" : "seed"} />
      </More>
      <div class="buttons to-reference">
        <button
          type="button"
          onClick={() => document.querySelector(".reference")?.scrollIntoView()}
        >
          Cookbook and notation
        </button>
      </div>
    </>
  );
  const inFloats = ask === "odds" && counting === "exact" && (
    <div class="buttons">
      <button type="button" class="primary" onClick={() => form.set({ counting: "floats" })}>
        Chart it in floats
      </button>
    </div>
  );
  const aside = <Reference onPick={(program) => form.fill({ program })} />;
  return (
    <Workbench form={form} question={question} aside={aside}>
      <AnswerCard answer={answer} besideWords={inFloats} showsRefusal>
        {(report) => <Shown report={report} form={form} />}
      </AnswerCard>
    </Workbench>
  );
}

function commandOf(form: DiceForm) {
  const { ask } = form.values;
  return [
    ...["dice", ask === "odds" ? "dist" : ask],
    ...form.flags("counting", "seed", ...SETTINGS[ask]),
    ...operands(...sourcesOf(form).map((name) => form.values[name])),
  ];
}

function Shown({ report, form }: { report: Report; form: DiceForm }) {
  if ("rolls" in report) {
    return <Rolls rolls={report.rolls} onAgain={() => form.set({ seed: freshSeed() })} />;
  }
  if ("win" in report) return <Versus contest={report} form={form} />;
  if ("distributions" in report) return <Odds rows={report.distributions} form={form} />;
  const simulations = "simulations" in report ? report.simulations : [report];
  return (
    <>
      <p class="note">These are estimates, from {counted(simulations[0].trials, "roll")}.</p>
      <Odds rows={simulations.map(asDistribution)} form={form} />
    </>
  );
}

function Odds({ rows, form }: { rows: Distribution[]; form: DiceForm }) {
  return rows.length === 1 ? (
    <Result row={rows[0]} form={form} />
  ) : (
    <Rows rows={rows} form={form} />
  );
}
