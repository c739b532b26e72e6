import type { ComponentChildren } from "preact";
import { type Fields, type Form, FormInView } from "../form/form";

/** An answer that starts lower in the window than this share of its height is out of sight. */
const LOWEST_START = 0.6;

interface Props<F extends Fields> {
  form: Form<F>;
  /** The controls. */
  question: ComponentChildren;
  /** What to read or try next. It follows the controls, or on a phone the answer. */
  aside?: ComponentChildren;
  children: ComponentChildren;
}

/** The layout of every tool: the question beside its answer. */
export function Workbench<F extends Fields>({ question, aside, children, ...props }: Props<F>) {
  const form = props.form as unknown as Form;
  const missing = form.shown
    .filter((name) => form.fields[name].isRequired && !form.values[name].trim())
    .map((name) => `“${form.fields[name].label}”`);
  return (
    <FormInView.Provider value={form}>
      <div class="workbench">
        <section class="card fields question" aria-label="Question">
          {question}
        </section>
        <section class="stack answers" aria-label="Answer" tabIndex={-1}>
          {missing.length > 0 ? (
            <p class="problem" role="alert">
              Fill in {new Intl.ListFormat("en-GB").format(missing)}.
            </p>
          ) : (
            children
          )}
        </section>
        {aside && <div class="aside">{aside}</div>}
      </div>
    </FormInView.Provider>
  );
}

/** Scrolls to the answer, once the new question is drawn, unless it is in sight. */
export function revealAnswer() {
  requestAnimationFrame(() => {
    const answer = document.querySelector(".answers");
    const top = answer?.getBoundingClientRect().top ?? 0;
    if (top < 0 || top > innerHeight * LOWEST_START) answer?.scrollIntoView();
  });
}
