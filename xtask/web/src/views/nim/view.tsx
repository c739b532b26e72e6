import { Field } from "../../form/controls";
import { useForm } from "../../form/form";
import { Workbench } from "../../ui/workbench";
import { FIELDS, type GameForm, OPENINGS, shown } from "./fields";
import { Game } from "./game";
import { Solved } from "./solved";

const MAX_MARBLES = 200;
const MAX_PILES = 30;

export function Nim() {
  const form = useForm(FIELDS, { example: { piles: OPENINGS.nim }, shown });
  const { rules, piles, played } = form.values;
  // A change to these starts a new game. Piles that the player typed stay.
  const setting: GameForm = {
    ...form,
    set(changes, entry) {
      const opening = changes.rules &&
        piles === OPENINGS[rules] && { piles: OPENINGS[changes.rules] };
      form.set({ ...changes, ...opening, played: "" }, entry);
    },
  };
  const question = (
    <>
      <Field form={setting} name="rules" wide />
      <Field form={setting} name="amounts" wide />
      <Field form={setting} name="code" wide />
      <Field form={setting} name="piles" />
      <Field form={setting} name="last-move" />
    </>
  );
  const players = (
    <section class="card fields" aria-label="Players">
      <Field form={form} name="opponent" />
      <Field form={setting} name="first" />
    </section>
  );

  // A comma before three digits may mark thousands, which is for the program to judge.
  const start = piles.split(/\s+|,(?!\d{3}\b)/).filter(Boolean);
  const later = played.split("_").map((one) => one.split("."));
  const positions = [start, ...(later.every(canBeDrawn) ? later : [])];
  const fitsBoard = start.length > 0 && start.length <= MAX_PILES && canBeDrawn(start);
  return (
    <Workbench form={form} question={question} aside={fitsBoard && players}>
      {fitsBoard ? (
        <Game form={form} positions={positions.map((one) => one.map(Number))} />
      ) : (
        <Solved form={form} piles={[piles.trim()]} />
      )}
    </Workbench>
  );
}

function canBeDrawn(piles: string[]) {
  const marbles = piles.reduce((sum, pile) => sum + Number(pile), 0);
  return (
    piles.every((pile) => /^\d+$/.test(pile)) && Math.max(marbles, piles.length) <= MAX_MARBLES
  );
}
