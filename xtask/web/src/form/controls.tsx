import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { revealAnswer } from "../ui/workbench";
import type { FieldSpec, Fields, Name, Values } from "./fields";
import type { Form } from "./form";

/** Keeps a browser from correcting, remembering or sending away what is typed. */
export const VERBATIM = {
  autocomplete: "off",
  autocapitalize: "off",
  // In lower case Preact would set the element's property, for which any text means on.
  autoCorrect: "off",
  spellcheck: false,
} as const;

interface ControlProps {
  spec: FieldSpec;
  /** The field of the form, by which a hint finds its box. */
  name?: string;
  value: string;
  onChange(value: string): void;
  /** Takes a whole row of the form. */
  wide?: boolean;
  /** Shows this many lines. */
  lines?: number;
}

/** A labelled text box, or a menu if there are options. */
export function Control({ spec, name, value, onChange, wide, lines }: ControlProps) {
  const id = useId();
  const shared = {
    id,
    name,
    value,
    "aria-describedby": spec.hint && `${id}-hint`,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const text = { ...shared, ...VERBATIM, placeholder: spec.placeholder ?? spec.fallback };
  return (
    <div class={wide || lines ? "field wide" : "field"}>
      <label for={id}>{spec.label}</label>
      {spec.options ? (
        <select {...shared}>
          {Object.entries(spec.options).map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      ) : lines ? (
        <textarea {...text} rows={lines} />
      ) : (
        <input {...text} type="text" />
      )}
      {spec.hint && <small id={`${id}-hint`}>{spec.hint}</small>}
    </div>
  );
}

interface Bound<F extends Fields> {
  form: Form<F>;
  name: Name<F>;
}

/** The control for one field of a form, or nothing if the form does not show it. */
export function Field<F extends Fields>(props: Bound<F> & Pick<ControlProps, "wide" | "lines">) {
  const { form, name, ...layout } = props;
  if (!form.shown.includes(name)) return null;
  const spec = form.fields[name];
  const change = (value: string) =>
    form.set({ [name]: value } as Partial<Values<F>>, spec.options ? "push" : "typing");
  return (
    <Control spec={spec} name={name} value={form.values[name]} onChange={change} {...layout} />
  );
}

interface SegmentsProps {
  spec: FieldSpec;
  value: string;
  onChange(value: string): void;
  /** As the tabs of a view, not as a small switch. */
  tabs?: boolean;
}

/** Options that are all in sight at once. */
export function Segments({ spec, value, onChange, tabs }: SegmentsProps) {
  const group = useId();
  return (
    <fieldset class={tabs ? "tabs" : "segments"}>
      <legend class="unseen">{spec.label}</legend>
      {Object.entries(spec.options ?? {}).map(([option, label]) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

/** The segments for one field of a form. */
export function Switch<F extends Fields>({ form, name, tabs }: Bound<F> & { tabs?: boolean }) {
  if (!form.shown.includes(name)) return null;
  const change = (value: string) => form.set({ [name]: value } as Partial<Values<F>>);
  return (
    <Segments spec={form.fields[name]} value={form.values[name]} onChange={change} tabs={tabs} />
  );
}

interface MoreProps {
  label: string;
  /** One of its fields is in use, which must not go unseen. */
  isUsed: boolean;
  children: ComponentChildren;
}

/** Fields that most questions do without. They cannot be folded away while one is in use. */
export function More({ label, isUsed, children }: MoreProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      class={isUsed ? "more wide used" : "more wide"}
      open={isOpen || isUsed}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button */}
      <summary tabIndex={isUsed ? -1 : 0} onClick={(event) => isUsed && event.preventDefault()}>
        {label}
      </summary>
      <div class="fields">{children}</div>
    </details>
  );
}

/** Ready-made questions, each a click away. */
export function Examples<T>(props: { examples: Record<string, T>; onPick(example: T): void }) {
  function pick(example: T) {
    props.onPick(example);
    revealAnswer();
  }
  return (
    <fieldset class="examples wide">
      <legend>Try</legend>
      {Object.entries(props.examples).map(([label, example]) => (
        <button key={label} type="button" class="chip" onClick={() => pick(example)}>
          {label}
        </button>
      ))}
    </fieldset>
  );
}

/** One button on a row of its own. */
export function Action({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <div class="buttons">
      <button type="button" class="primary" onClick={onClick}>
        {label}
      </button>
    </div>
  );
}
