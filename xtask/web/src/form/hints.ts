// From the flags that a program speaks of to the fields of a form.

import type { Hint } from "#reports/common";
import { endTyping } from "../address";
import { sentence } from "../format";
import type { Form } from "./form";

type Changes = Record<string, string>;

/** The field on the screen that a flag stands for. No flag stands for the operand. */
export function fieldOf(flag: string | null, { fields, shown }: Form) {
  const bare = flag?.replace(/^--/, "");
  return shown.find((name) =>
    bare ? (fields[name].flag ?? name) === bare : fields[name].isOperand,
  );
}

/** A program's words, with the label of each field in place of its flag. */
export function withLabels(words: string, form?: Form) {
  const flags = /'(--[a-z-]+)(?: <[^>]*>)?'|(?<![^\s(])--[a-z][a-z-]*/g;
  return words
    .replace(/(--[a-z-]+), as in \1 /g, "$1, such as ")
    .replace(flags, (whole, quoted) => {
      const name = form && fieldOf(quoted ?? whole, form);
      return name ? `“${form.fields[name].label}”` : whole;
    });
}

/** A note or an error, as a sentence about the form. */
export const inWords = (message: string, form?: Form) => sentence(withLabels(message, form));

/** What a hint would change, if the form can ask for all of it. `blamed` is the field at fault. */
export function changesFor(hint: Hint, blamed: string | undefined, form: Form) {
  if ("text" in hint) return blamed ? { [blamed]: hint.text } : undefined;
  const words = hint.args.flatMap((word) => word.match(/^(--.+?)=(.*)/s)?.slice(1) ?? word);
  const changes: Changes = {};
  while (words.length > 0) {
    const change = takeChange(words, form, changes);
    if (!change) return undefined;
    const [name, value] = change;
    changes[name] = name in changes ? `${changes[name]},${value}` : value;
  }
  const shown = form.shownAfter(changes);
  const names = Object.keys(changes);
  return names.length > 0 && names.every((name) => shown.includes(name)) ? changes : undefined;
}

/** Takes a command's name, a switch, or a flag and its value from the front of `words`. */
function takeChange(words: string[], form: Form, soFar: Changes): [string, string] | undefined {
  const word = words.shift() ?? "";
  if (Object.hasOwn(form.fields.ask?.options ?? {}, word)) return ["ask", word];
  for (const [name, { switches = {} }] of Object.entries(form.fields)) {
    const option = Object.keys(switches).find((option) => `--${switches[option]}` === word);
    if (option) return [name, option];
  }
  const name = word.startsWith("--") && fieldOf(word, { ...form, shown: form.shownAfter(soFar) });
  const value = words.shift();
  if (!name || value === undefined) return undefined;
  const { options } = form.fields[name];
  return !options || Object.hasOwn(options, value) ? [name, value] : undefined;
}

/** Makes a hint's changes. A change to one box is typed into it, so that Ctrl+Z undoes it. */
export function follow(changes: Changes, form: Form) {
  const [[name, text], ...others] = Object.entries(changes);
  const box = document.querySelector<HTMLInputElement>(`:is(input, textarea)[name="${name}"]`);
  if (box && others.length === 0) {
    box.focus();
    box.select();
    endTyping();
    // It is deprecated, but nothing else writes to the browser's own list of edits to undo.
    const isTyped =
      document.activeElement === box && document.execCommand("insertText", false, text);
    endTyping();
    if (isTyped) return;
  }
  form.set(changes);
}
