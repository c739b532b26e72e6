// All that has been entered in a form, of which the question is the part on the screen.
//
// An entry such as `within` is the user's own, and every tab that shows the field shares it. An
// entry such as `ask=luck:within` is a loan: it stands in for the field while that option is
// chosen, and so cannot outlive it. A loan of null is the page's suggestion, not yet edited.

import { blankOf, type Fields, type Layout, type Suggestion } from "./fields";

export type Draft = Record<string, string | null>;
type Texts = Record<string, string>;

interface Loan {
  key: string;
  /** The field whose option makes the loan. */
  chooser: string;
  name: string;
  suggestion: Suggestion;
  isOwned: boolean;
}

/** The field that an entry of a draft is for. */
export const fieldOfKey = (key: string) => key.slice(key.lastIndexOf(":") + 1);

export class Drafts {
  constructor(
    private fields: Fields,
    private layout: Pick<Layout<Fields>, "shown">,
  ) {}

  /** The draft of a link or an example. Nothing is suggested: what it leaves out is blank. */
  of(given: Partial<Texts>): Draft {
    const draft: Draft = this.own(given);
    for (const { key, name, isOwned } of this.loans(draft)) {
      if (isOwned) [draft[key], draft[name]] = [draft[name], ""];
    }
    return draft;
  }

  shown(draft: Draft): readonly string[] {
    return this.layout.shown?.(this.own(draft)) ?? Object.keys(this.fields);
  }

  /** The question on the screen. A field that is not shown is blank. */
  values(draft: Draft): Texts {
    const own = this.own(draft);
    const values = { ...own };
    for (const { key, name, suggestion } of this.loans(draft)) {
      if (!(key in draft)) continue;
      values[name] = draft[key] ?? (typeof suggestion === "string" ? suggestion : suggestion(own));
    }
    const shown = this.shown(draft);
    for (const [name, spec] of Object.entries(this.fields)) {
      if (!shown.includes(name)) values[name] = blankOf(spec);
    }
    return values;
  }

  changed(before: Draft, changes: Partial<Texts>): Draft {
    const draft = { ...before };
    const isChoice = ([name]: [string, unknown]) => !!this.fields[name].options;
    const entries = Object.entries(changes) as [string, string][];
    Object.assign(draft, Object.fromEntries(entries.filter(isChoice)));

    const isSwitched = ({ chooser }: Loan) => chooser in changes;
    for (const { key, name } of this.loans(before).filter(isSwitched)) {
      // A field that was left blank under an option is still blank on return.
      if (!(key in draft) && !draft[name]?.trim()) draft[key] = "";
    }
    const loans = this.loans(draft);
    for (const { key, name, isOwned } of loans.filter(isSwitched)) {
      if (!isOwned && draft[name]?.trim()) delete draft[key];
      else draft[key] ??= null;
    }

    for (const [name, text] of entries.filter((entry) => !isChoice(entry))) {
      const loan = loans.findLast((loan) => loan.name === name && loan.key in draft);
      draft[loan?.key ?? name] = text;
    }
    return draft;
  }

  private own(given: Partial<Draft>): Texts {
    const entries = Object.entries(this.fields).map(([name, spec]) => {
      const value = given[name] ?? spec.initial ?? "";
      return [name, !spec.options || Object.hasOwn(spec.options, value) ? value : blankOf(spec)];
    });
    return Object.fromEntries(entries);
  }

  /** What the options that are chosen, and on the screen, would lend. */
  private loans(draft: Draft): Loan[] {
    const own = this.own(draft);
    return this.shown(draft).flatMap((chooser) => {
      const option = own[chooser];
      const { needs, owns } = this.fields[chooser];
      const loans = (suggestions: Record<string, Suggestion> = {}, isOwned: boolean) =>
        Object.entries(suggestions).map(([name, suggestion]) => {
          // Options that need the same thing share one loan, so an edit follows between them.
          const lender = isOwned || typeof suggestion !== "string" ? option : `(${suggestion})`;
          return { key: `${chooser}=${lender}:${name}`, chooser, name, suggestion, isOwned };
        });
      return [...loans(needs?.[option], false), ...loans(owns?.[option], true)];
    });
  }
}
