// The address, as `#/VIEW?FIELD=VALUE&…`. A browser sends no host what follows the `#`.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Address {
  hash: string;
  view: string;
  /** Undefined where there is no `?`, which asks for the view's example. */
  query?: URLSearchParams;
  /** What this step of the history holds besides its address. A link has none. */
  state: unknown;
}

/**
 * How a change enters the history: as a step, or in place of the last one. All that is typed into
 * a box, until the focus leaves it, is one step.
 */
export type Entry = "push" | "replace" | "typing";

let current = parse(location.hash, history.state);
let isTyping = false;
const listeners = new Set<(address: Address) => void>();

/** Makes the next key begin a step of its own. */
export function endTyping() {
  isTyping = false;
}

// Switching to another window blurs the box too, but the typing goes on afterwards.
addEventListener("focusout", () => document.hasFocus() && endTyping());
addEventListener("popstate", () => {
  endTyping();
  announce(location.hash, history.state);
});

function parse(hash: string, state: unknown): Address {
  const [, view, query] = hash.match(/^#?\/?([^?]*)(?:\?(.*))?$/s) ?? [];
  return { hash, view, query: query === undefined ? undefined : new URLSearchParams(query), state };
}

function announce(hash: string, state: unknown) {
  current = parse(hash, state);
  for (const listener of listeners) listener(current);
}

export const currentAddress = () => current;

export function useAddress(): Address {
  const [, setAddress] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setAddress);
    return () => void listeners.delete(setAddress);
  }, []);
  return current;
}

export function setQuery(query: URLSearchParams, state: unknown, entry: Entry) {
  // Fractions and lists stay readable.
  const hash = `#/${current.view}?${query}`.replace(/%2F|%2C/g, decodeURIComponent);
  const replaces = entry === "replace" || (entry === "typing" && isTyping);
  isTyping = entry === "typing";
  announce(hash, state);
  // Last, since Safari throws when it is asked too often.
  history[replaces ? "replaceState" : "pushState"](state, "", hash);
}
