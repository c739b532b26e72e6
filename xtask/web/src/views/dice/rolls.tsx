import type { RollReport } from "#reports/dice";
import { whole } from "../../format";
import { Table } from "../../ui/table";
import { nameOfValue } from "./row";

type Roll = RollReport["rolls"][number];
type Die = Roll["dice"][number];

const FATES = ["dropped", "rerolled", "exploded"] as const;
const MAX_SHOWN_DICE = 100;

export function Rolls({ rolls, onAgain }: { rolls: Roll[]; onAgain(): void }) {
  return (
    <>
      <div class="buttons">
        <button type="button" class="primary" onClick={onAgain}>
          Roll again
        </button>
        <span class="quiet">
          A die that is struck out was dropped or rerolled; ! marks an explosion.
        </span>
      </div>
      <div class="rolls" aria-live="polite">
        <Table
          caption={rolls.length === 1 ? "The roll" : "The rolls"}
          rows={rolls}
          columns={[
            rolls.some(({ caption }) => caption !== rolls[0].caption) && {
              heading: "Of",
              kind: "words",
              cell: ({ caption }) => caption,
            },
            { heading: "Result", kind: "words", cell: (roll) => <b>{nameOfValue(roll)}</b> },
            { heading: "Dice", kind: "words", cell: ({ dice }) => <Faces dice={dice} /> },
          ]}
        />
      </div>
    </>
  );
}

function Faces({ dice }: { dice: Die[] }) {
  return (
    <ul class="faces">
      {dice.slice(0, MAX_SHOWN_DICE).map((die, index) => {
        const fates = FATES.filter((fate) => die[fate]).join(" ");
        return (
          <li key={index} class={fates} title={die.term}>
            {nameOfValue(die)}
            <span class="unseen"> {fates}</span>
          </li>
        );
      })}
      {dice.length > MAX_SHOWN_DICE && <li>and {whole(dice.length - MAX_SHOWN_DICE)} more</li>}
    </ul>
  );
}
