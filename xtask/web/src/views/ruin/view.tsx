import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Action, Control, Examples, Field, More, Switch } from "../../form/controls";
import { FilePicker, FileWanted, useDrop } from "../../form/file-picker";
import { useForm } from "../../form/form";
import { freshSeed, switched } from "../../run/arguments";
import { useAnswer } from "../../run/use-answer";
import { AnswerCard } from "../../ui/answer";
import { Workbench } from "../../ui/workbench";
import {
  adjust,
  commandOf,
  FIELDS,
  groupsOf,
  type Name,
  type Question,
  type RuinForm,
  shown,
} from "./fields";
import { Forum } from "./forum";
import { kellyAnswer } from "./kelly";
import { luckAnswer } from "./luck";
import { bankrollAnswer, findAnswer, oddsAnswer } from "./odds";
import { pathsAnswer } from "./paths";
import { EXAMPLES, GAMES, gameOf, SAMPLE_FILE, START } from "./presets";
import { sessionAnswer } from "./session";

type Ask = Exclude<Question["ask"], "forum">;

const ANSWERS: Record<Ask, (report: never, form: RuinForm) => ComponentChildren> = {
  odds: oddsAnswer,
  bankroll: bankrollAnswer,
  find: findAnswer,
  kelly: kellyAnswer,
  session: sessionAnswer,
  simulate: pathsAnswer,
  luck: luckAnswer,
};

const CHARTED: Ask[] = ["odds", "bankroll", "simulate"];
const WIDE: Name[] = ["kind", "payouts", "of", "sought", "strategy"];

const GAME_MENU = {
  label: "Game",
  options: {
    ...Object.fromEntries(Object.keys(GAMES).map((game) => [game, game])),
    file: "My own results, from a file",
    own: "My own game",
  },
};

export function Ruin() {
  const form = useForm(FIELDS, { example: START, shown, adjust });
  const { ask, kind } = form.values;

  const load = ([file]: File[], column = "") =>
    form.set(
      { kind: "results", column, "decimal-mark": "", ...(ask === "forum" && { ask: "odds" }) },
      "push",
      [file],
    );
  const isOver = useDrop(load);
  const picker = kind === "results" && (
    <FilePicker
      files={form.files}
      hint="A broker’s or tracker’s CSV, or one net result a line."
      isOver={isOver}
      onPick={load}
    />
  );
  const tryExample = (example: Partial<Question>) =>
    form.fill(example, { files: example.kind === "results" ? [SAMPLE_FILE] : [] });

  return (
    <>
      <Switch form={form} name="ask" tabs />
      {ask === "forum" ? (
        <Forum />
      ) : (
        <Workbench
          form={form}
          question={<Controls form={form} picker={picker} />}
          aside={<Examples examples={EXAMPLES} onPick={tryExample} />}
        >
          {kind === "results" && form.files.length === 0 ? (
            <FileWanted onSample={() => load([SAMPLE_FILE], "Net P&L")} />
          ) : kind === "table" && ask === "luck" ? (
            <p class="problem" role="alert">
              A table of payouts holds no results to judge. Choose another “Kind of bet”.
            </p>
          ) : (
            <Answer form={form} ask={ask} />
          )}
        </Workbench>
      )}
    </>
  );
}

function Controls({ form, picker }: { form: RuinForm; picker: ComponentChildren }) {
  const { ask, kind } = form.values;
  const { bet, play, rare } = groupsOf(form.values);
  const fields = (names: Name[]) =>
    names.map((name) => <Field key={name} form={form} name={name} wide={WIDE.includes(name)} />);
  const betFields = (
    <>
      {fields(bet.slice(0, 1))}
      {picker}
      {fields(bet.slice(1))}
    </>
  );

  // The menu says all that a named game's fields hold, so they may then be folded away.
  const [ownGame, setOwnGame] = useState<string>();
  const named = gameOf(form);
  const game = named === ownGame ? undefined : named;
  function choose(choice: string) {
    setOwnGame(choice === "own" ? named : undefined);
    if (choice === "file") form.set({ kind: "results" });
    else if (choice !== "own") form.fill(GAMES[choice], { choices: { ask } });
    else if (kind === "results") form.set({ kind: "even" });
  }

  if (ask === "luck") return betFields;
  return (
    <>
      <Control
        spec={GAME_MENU}
        value={game ?? (kind === "results" ? "file" : "own")}
        onChange={choose}
        wide
      />
      <More label="What a bet pays" isUsed={!game}>
        {betFields}
      </More>
      {fields(play)}
      {rare.length > 0 && (
        <More
          label="Stop loss, drawdown, daily limit and more"
          isUsed={rare.some((name) => form.values[name])}
        >
          {fields(rare)}
        </More>
      )}
      {ask === "simulate" && (
        <Action label="Play them again" onClick={() => form.set({ seed: freshSeed() })} />
      )}
    </>
  );
}

function Answer({ form, ask }: { form: RuinForm; ask: Ask }) {
  const files = form.values.kind === "results" ? form.files : [];
  const args = [...commandOf(form), ...switched("chart", CHARTED.includes(ask))];
  return (
    <AnswerCard answer={useAnswer<never>(args, files)} isPrivate={files.length > 0}>
      {(report) => ANSWERS[ask](report, form)}
    </AnswerCard>
  );
}
