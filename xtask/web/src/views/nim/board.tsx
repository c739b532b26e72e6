import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { counted } from "../../format";
import type { Target } from "./targets";

type Place = [pile: number, place: number];

interface Props {
  piles: number[];
  /** Each marble shows how many would be taken. */
  isNumbered: boolean;
  /** A remark beside each pile. */
  remarks?: string[];
  targetAt(place: Place): Target | undefined;
  hint?: Target;
  onMove(target: Target): void;
}

const STEPS: Record<string, Place> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** A second tap this soon after the first, and this near it, is a slip and no move. */
const DOUBLE_TAP = { ms: 500, pixels: 24 };

/** Rows of marbles. The board holds the focus as a whole, so a marble that goes takes none away. */
export function Board({ piles, isNumbered, remarks, targetAt, hint, onMove }: Props) {
  const [pointed, setPointed] = useState<Place>();
  const cursor = pointed && nearest(pointed, piles);
  const preview = cursor && targetAt(cursor);
  const shown = preview ?? hint;

  function play(place: Place) {
    const target = targetAt(place);
    if (target) onMove(target);
  }

  const lastTap = useRef<MouseEvent | null>(null);
  function tap(event: MouseEvent, place: Place) {
    const last = lastTap.current;
    const isDouble =
      last &&
      event.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(event.x - last.x, event.y - last.y) < DOUBLE_TAP.pixels;
    lastTap.current = event;
    setPointed(undefined);
    if (!isDouble) play(place);
  }

  const isKeyed = useRef(false);
  useLayoutEffect(() => {
    const marble = isKeyed.current && document.querySelector(".marble[aria-selected=true]");
    if (marble) marble.scrollIntoView({ block: "nearest" });
    isKeyed.current = false;
  });

  function press(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (step) {
      isKeyed.current = true;
      const [pile, place] = cursor ?? [0, Infinity];
      setPointed(cursor ? [nextPile(pile, step[0], piles), place + step[1]] : [pile, place]);
    } else if (event.key === "Enter" || event.key === " ") {
      if (cursor && !event.repeat) play(cursor);
    } else {
      return;
    }
    event.preventDefault();
  }

  function marble(pile: number, place: number) {
    const target = targetAt([pile, place]);
    const [from, to] = shown?.taken.get(pile) ?? [-1, -1];
    const isCut = from === to && place === from;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the board handles the keys
      <div
        key={place}
        id={`marble-${pile}-${place}`}
        role="option"
        tabIndex={-1}
        class={isCut ? "marble cut" : place >= from && place < to ? "marble taken" : "marble"}
        aria-label={target?.move.action ?? `marble ${place + 1}: no move begins here`}
        aria-disabled={!target}
        aria-selected={cursor?.[0] === pile && cursor[1] === place}
        onPointerMove={(event) => event.pointerType === "mouse" && setPointed([pile, place])}
        onPointerLeave={() => setPointed(undefined)}
        onMouseDown={(event) => event.preventDefault()}
        onClick={(event) => tap(event, [pile, place])}
        data-takes={isNumbered ? target?.move.take : undefined}
      />
    );
  }

  return (
    <div>
      <div
        class="board"
        role="listbox"
        tabIndex={0}
        aria-label="The board. Arrow keys choose a move, and Enter makes it."
        aria-activedescendant={cursor && `marble-${cursor[0]}-${cursor[1]}`}
        onKeyDown={press}
        onFocus={() => setPointed([0, Infinity])}
        onBlur={() => setPointed(undefined)}
      >
        {piles.map((size, pile) => (
          // biome-ignore lint/a11y/useSemanticElements: a listbox can hold no fieldset
          <div
            key={pile}
            class="pile"
            role="group"
            aria-label={`Pile ${pile + 1}, ${counted(size, "marble")}`}
          >
            <span aria-hidden="true">
              <b>{size}</b>
              {remarks?.[pile] ?? `pile ${pile + 1}`}
            </span>
            <div>{Array.from({ length: size }, (_, place) => marble(pile, place))}</div>
          </div>
        ))}
      </div>
      <p class="quiet preview">{preview?.move.action}</p>
    </div>
  );
}

/** The marble nearest to a place that may be empty by now. */
function nearest([wanted, place]: Place, piles: number[]): Place | undefined {
  const pile = piles[wanted] ? wanted : piles.findIndex((size) => size > 0);
  return pile < 0 ? undefined : [pile, Math.max(0, Math.min(place, piles[pile] - 1))];
}

function nextPile(pile: number, direction: number, piles: number[]) {
  let next = pile + direction;
  while (direction && piles[next] === 0) next += direction;
  return piles[next] ? next : pile;
}
