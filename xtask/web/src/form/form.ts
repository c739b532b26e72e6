// A view's form. The address holds the question on the screen, the history's state holds the rest
// of the draft, and memory alone holds files and private fields.

import { createContext } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Address, currentAddress, type Entry, setQuery, useAddress } from "../address";
import { flag } from "../run/arguments";
import { type Draft, Drafts, fieldOfKey } from "./draft";
import { blankOf, type Fields, type Layout, type Name, type Values } from "./fields";

export type { Fields, Values };

export interface Form<F extends Fields = Fields> {
  fields: F;
  /** The fields that are on the screen. */
  shown: readonly Name<F>[];
  /** A field that is not shown is blank, or has its first option. */
  values: Values<F>;
  /** Empty once the page has been reloaded. */
  files: File[];
  /** Changes some fields, and perhaps the files. */
  set(changes: Partial<Values<F>>, entry?: Entry, files?: File[]): void;
  /** Sets the whole form, and then makes some `choices` in it as a user would. */
  fill(values: Partial<Values<F>>, more?: { choices?: Partial<Values<F>>; files?: File[] }): void;
  /** The fields that would be on the screen after some changes. */
  shownAfter(changes: Partial<Values<F>>): readonly Name<F>[];
  /** Whether nothing has changed since this form was drawn. */
  isCurrent(): boolean;
  /** The flags for those of the named fields that are shown and not blank. */
  flags(...names: Name<F>[]): string[];
}

/** The form beside an answer, so that a message can name its fields and a hint can change them. */
export const FormInView = createContext<Form | undefined>(undefined);

interface Contents {
  draft: Draft;
  files: File[];
}

/** The history's state. A browser writes it to disk, so `draft` has no private field. */
interface Stored {
  draft: Draft;
  id: number;
}

const remembered = new Map<number, Contents>();

/**
 * The question in the address, or the example if it holds none. A field that a link leaves out is
 * blank or has its first option, so a link keeps its meaning when the example changes.
 */
export function useForm<F extends Fields>(declared: F, layout: Layout<F>): Form<F> {
  const drafts = new Drafts(declared, layout as Layout<Fields>);
  const isPublic = ([key]: [string, unknown]) => !declared[fieldOfKey(key)]?.isPrivate;

  function read({ query, state }: Address): Contents {
    const stored = state as Stored | null;
    if (stored?.draft) return remembered.get(stored.id) ?? { draft: stored.draft, files: [] };
    const given = query ? Object.fromEntries([...query].filter(isPublic)) : layout.example;
    return { draft: drafts.of(given), files: [] };
  }

  function write({ draft, files }: Contents, entry: Entry) {
    const asked = Object.entries(drafts.values(draft)).filter(
      (field) => isPublic(field) && field[1] !== blankOf(declared[field[0]]),
    );
    const stored: Stored = {
      draft: Object.fromEntries(Object.entries(draft).filter(isPublic)),
      id: Math.random(),
    };
    remembered.set(stored.id, { draft, files });
    setQuery(new URLSearchParams(asked), stored, entry);
  }

  const address = useAddress();
  const { draft, files } = read(address);
  useLayoutEffect(() => {
    if (!address.query) write({ draft, files }, "replace");
  }, [address]);

  const values = drafts.values(draft) as Values<F>;
  const shown = drafts.shown(draft);
  const adjusted = layout.adjust?.(values);
  const fields: Fields = Object.fromEntries(
    Object.entries(declared).map(([name, spec]) => [name, { ...spec, ...adjusted?.[name] }]),
  );

  function flagsOf(name: string) {
    const { switches, fallback = "", flag: spelled = name } = fields[name];
    if (!switches) return flag(spelled, values[name].trim() || fallback);
    return switches[values[name]] ? [`--${switches[values[name]]}`] : [];
  }

  return {
    fields: fields as F,
    shown,
    values,
    files,
    set(changes, entry = "push", files = undefined) {
      const now = read(currentAddress());
      write({ draft: drafts.changed(now.draft, changes), files: files ?? now.files }, entry);
    },
    fill: (given, { choices = {}, files = [] } = {}) =>
      write({ draft: drafts.changed(drafts.of(given), choices), files }, "push"),
    shownAfter: (changes) => drafts.shown(drafts.changed(draft, changes)),
    isCurrent: () => currentAddress() === address,
    flags: (...names) => names.filter((name) => shown.includes(name)).flatMap(flagsOf),
  };
}
