// Which of the program's legal moves each marble stands for. The rules themselves are not here.

import type { LegalMove as Move } from "#reports/nim";

/** A move as it is made on the board. */
export interface Target {
  move: Move;
  /** The piles afterwards, in the board's order. */
  piles: number[];
  /** For each pile that is touched, the marbles from the first place up to the second go. */
  taken: Map<number, [number, number]>;
}

/**
 * One marble can begin several moves, so they are parted into kinds: by the number taken where
 * piles can split, and otherwise by whether both piles are taken from.
 */
export function kindOf(move: Move, splits: boolean) {
  if (splits) return move.take === "0" ? "Split" : `Take ${move.take}`;
  return move.pile === null ? "From both piles" : "From one pile";
}

/** The move, among some of one kind, that begins at marble `place` of pile `pile`. */
export function targetAt(
  moves: Move[],
  piles: number[],
  [pile, place]: [number, number],
  splits: boolean,
): Target | undefined {
  for (const move of moves) {
    if (move.pile !== null && move.pile !== pile + 1) continue;
    const take = Number(move.take);
    const [left, right] = [place, piles[pile] - place - take];
    const after = move.piles.map(Number);
    if (move.split_off === null) {
      if (right !== 0 && !(splits && left === 0)) continue;
    } else {
      if (!left || right <= 0 || ![left, right].includes(Number(move.split_off))) continue;
      after.splice(pile, 2, left, right);
    }
    const taken: Target["taken"] = new Map([[pile, [place, place + take]]]);
    if (move.pile === null) taken.set(1 - pile, [piles[1 - pile] - take, piles[1 - pile]]);
    return { move, piles: after, taken };
  }
}

/** Where a move begins, for showing one that the player did not point at. */
export function placeOf(move: Move, piles: number[]): [number, number] {
  const pile = (move.pile ?? 1) - 1;
  return [pile, Number(move.split_off ?? piles[pile] - Number(move.take))];
}
