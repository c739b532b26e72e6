import { useRef } from "preact/hooks";
import type { DistReport, RollReport, SimulationReport, VersusReport } from "#reports/dice";
import { Action, Examples, Field, More, Segments } from "../../form/controls";
import { type Form, useForm } from "../../form/form";
import { fieldOf } from "../../form/hints";
import { shortened } from "../../format";
import { freshSeed, operands } from "../../run/arguments";
import type { Problem } from "../../run/ask";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { ProblemBox, stretchOf } from "../../ui/problem";
import { Workbench } from "../../ui/workbench";
import { Editor } from "./editor";
import { EXAMPLES } from "./examples";
import { type DiceForm, FIELDS, sourcesOf } from "./fields";
import { OpenProgram } from "./open-program";
import { Policy } from "./policy";
import { Reference } from "./reference";
import { Result } from "./result";
import { Rolls } from "./rolls";
import { namedApart, ofCounted, ofSimulated, type Row } from "./row";
import { Rows } from "./rows";
import { Versus } from "./versus";

type Report = DistReport | VersusReport | RollReport | SimulationReport;

const SETTINGS = {
  odds: ["explode-depth", "effort", "up-to"],
  versus: ["explode-depth", "effort"],
  roll: ["explode-depth", "effort", "times"],
  simulate: ["explode-depth", "effort", "trials"],
} as const;

const MAX_READINGS = 4;
const MAX_READING_LENGTH = 400;

const isExact = (ask: string) => ask === "odds" || ask === "versus";

export function Dice() {
  const form = useForm(FIELDS, {
    example: EXAMPLES["Ability scores"],
    shown: (values) => [
      ...(["ask", isExact(values.ask) ? "counting" : "seed"] as const),
      ...(values.ask === "odds" || values.ask === "simulate" ? (["chance"] as const) : []),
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

  // Without a report, as while a mistake is mended, its words tell the language.
  const language = answer.report && "language" in answer.report && answer.report.language;
  const isAnyDice = (text: string) =>
    language ? language === "anydice" : /\b(output\s|function:)/.test(text);

  const question = (
    <>
      {sourcesOf(form).map((name) => (
        <Editor
          key={name}
          name={name}
          label={FIELDS[name].label}
          text={form.values[name]}
          cause={refusal && name === refused ? stretchOf(refusal, form.values[name]) : undefined}
          isAnyDice={isAnyDice(form.values[name])}
          isShort={name !== "program"}
          onChange={(text) => form.set({ [name]: text }, "typing")}
        />
      ))}
      {refusal && <ProblemBox problem={withTabs(refusal)} isStale={!isFresh} />}
      <OpenProgram onOpen={(program) => form.fill({ program })} />
      <More
        label="Settings"
        isUsed={counting !== "exact" || settings.some((name) => form.values[name])}
      >
        {settings.map((name) => (
          <Field key={name} form={form} name={name} />
        ))}
        <Field form={form} name={isExact(ask) ? "counting" : "seed"} />
      </More>
      <Examples examples={EXAMPLES} onPick={(example) => form.fill(example)} />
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
    <Action label="Chart it in floats" onClick={() => form.set({ counting: "floats" })} />
  );
  const aside = <Reference onPick={(program) => form.fill({ program })} />;
  return (
    <>
      <Segments
        tabs
        spec={FIELDS.ask}
        value={ask}
        onChange={(ask) => form.set({ ask: ask as never, seed: isExact(ask) ? "" : freshSeed() })}
      />
      <Workbench form={form} question={question} aside={aside}>
        <AnswerCard answer={answer} besideWords={inFloats} showsRefusal>
          {(report) => (
            <>
              <Readings readings={report.readings} />
              <Shown report={report} form={form} />
            </>
          )}
        </AnswerCard>
      </Workbench>
    </>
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

/** On the command line, `--trials` alone leads to `simulate`. */
function withTabs(problem: Problem): Problem {
  const hints = problem.hints.map((hint) =>
    "args" in hint && hint.args[0] === "--trials"
      ? { ...hint, args: ["simulate", ...hint.args] }
      : hint,
  );
  return { ...problem, hints };
}

function Readings({ readings }: { readings: string[] }) {
  const shown = readings.slice(0, MAX_READINGS).map((one) => shortened(one, MAX_READING_LENGTH));
  if (readings.length > MAX_READINGS) shown.push("…");
  return shown.length > 0 ? <p class="quiet readings">{shown.join("\n")}</p> : null;
}

function Shown({ report, form }: { report: Report; form: DiceForm }) {
  if ("rolls" in report) {
    return <Rolls rolls={report.rolls} onAgain={() => form.set({ seed: freshSeed() })} />;
  }
  if ("win" in report) return <Versus contest={report} form={form} />;
  if (!("distributions" in report)) {
    const simulations = "simulations" in report ? report.simulations : [report];
    return <Odds rows={simulations.map(ofSimulated)} form={form} />;
  }
  const mayChoose = /\b(best|worst)\s*\(/i.test(form.values.program);
  return (
    <>
      {mayChoose && <Policy args={commandOf(form)} />}
      <Odds rows={report.distributions.map(ofCounted)} form={form} />
    </>
  );
}

function Odds({ rows, form }: { rows: Row[]; form: DiceForm }) {
  if (rows.length === 0) return null;
  return rows.length === 1 ? (
    <Result row={rows[0]} form={form} />
  ) : (
    <Rows rows={namedApart(rows)} form={form} />
  );
}
