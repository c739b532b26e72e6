// A plain text area, made transparent over a coloured copy of its text.

import { useId } from "preact/hooks";
import { VERBATIM } from "../../form/controls";

/** A stretch of the text, in UTF-16 units. */
export type Stretch = [from: number, to: number];

interface Props {
  name: string;
  label: string;
  text: string;
  /** What a refusal points at. */
  cause?: Stretch;
  isAnyDice: boolean;
  /** It starts one line high. */
  isShort?: boolean;
  onChange(text: string): void;
}

const anyOf = (flags: string, ...patterns: RegExp[]) =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

// Only for colour: the program alone decides what the text means.
const NOTATION = anyOf(
  "gim",
  /(?<comment>(?<=^\s*|;\s*)#(?!\().*|(?<=\s)#\s+[a-z]{2}.*)/,
  /(?<text>"[^"\n]*")/,
  /(?<keyword>\b(?:let|if|then|else|and|or|not|given|def|for|in|show|case|of|vs|(?:best|worst)(?=\())\b)/,
  /(?<dice>(?<![a-z_])\d*d(?:[\d%f][\w!]*\b!*|(?=[{(%])))/,
);
const ANYDICE = anyOf(
  "g",
  /(?<comment>\\[^\\]*\\?)/,
  /(?<text>"[^"]*")/,
  /(?<keyword>\b(?:output|named|function|result|loop|over|if|else|set|to)\b)/,
  /(?<dice>(?<![a-z:])\d*d(?![a-z])\d*)/,
);

const MAX_COLOURED_LENGTH = 20_000;

export function Editor({ name, label, text, cause, isAnyDice, isShort, onChange }: Props) {
  const id = useId();
  return (
    <div class="field wide">
      <label for={id}>{label}</label>
      <div class={isShort ? "editor short" : "editor"}>
        {cause && (
          <pre aria-hidden="true" class="marks">
            {text.slice(0, cause[0])}
            <mark>{text.slice(...cause).replace(/^\n?$/, " ")}</mark>
            {text.slice(cause[1])}
          </pre>
        )}
        <pre aria-hidden="true">
          {text.length > MAX_COLOURED_LENGTH
            ? text
            : coloured(text, isAnyDice ? ANYDICE : NOTATION)}{" "}
        </pre>
        <textarea
          id={id}
          name={name}
          rows={1}
          {...VERBATIM}
          value={text}
          placeholder="3d6 + 2"
          aria-invalid={!!cause}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
    </div>
  );
}

function coloured(text: string, tokens: RegExp) {
  let done = 0;
  const pieces = [...text.matchAll(tokens)].flatMap(({ 0: token, index, groups = {} }) => {
    const plain = text.slice(done, index);
    done = index + token.length;
    const kind = Object.keys(groups).find((name) => groups[name]);
    return [
      plain,
      <span key={index} class={kind}>
        {token}
      </span>,
    ];
  });
  return [...pieces, text.slice(done)];
}
