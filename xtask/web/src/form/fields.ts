// What a view declares about its form. That gives its address, its controls and its flags.

/** What the page fills in. A function is given the other fields, hidden ones included. */
export type Suggestion = string | ((values: Record<string, string>) => string);

export interface FieldSpec {
  label: string;
  /** Small print below the box, with its unit or some examples. */
  hint?: string;
  /** What a blank box means. */
  placeholder?: string;
  /** The placeholder, where the program must be told it. */
  fallback?: string;
  /** While it is blank, the page asks for it and runs nothing. */
  isRequired?: boolean;
  /** It is kept in memory alone, and never in the address or in storage. */
  isPrivate?: boolean;
  /** What a private field holds at first, since no link can say. */
  initial?: string;

  /** Its flag, if that is not its name. */
  flag?: string;
  /** It is passed without a flag, so an error that names no flag is about it. */
  isOperand?: boolean;

  /** Each value with its label. Without them the field takes any text. */
  options?: Record<string, string>;
  /** For options that are passed as a flag with no value, that flag. The rest pass nothing. */
  switches?: Record<string, string>;
  /** For some options, what to put in other fields that are blank, while the option is chosen. */
  needs?: Record<string, Record<string, Suggestion>>;
  /** As `needs`, for fields that mean something else under the option, so that none carry over. */
  owns?: Record<string, Record<string, Suggestion>>;
}

/** A field's name is its key in the address. */
export type Fields = Record<string, FieldSpec>;

export type Name<F extends Fields> = keyof F & string;

export type Values<F extends Fields> = {
  [Key in keyof F]: F[Key] extends { options: infer Options } ? keyof Options & string : string;
};

export interface Layout<F extends Fields> {
  /** The question of an address that holds none. */
  example: Partial<Values<F>>;
  /** The fields that are on the screen; by default all. It may look only at fields with options. */
  shown?(values: Values<F>): readonly Name<F>[];
  /** How fields differ under the present options, such as in their units. */
  adjust?(values: Values<F>): { [Key in keyof F]?: Partial<FieldSpec> };
}

/** What a field holds when a link leaves it out. */
export const blankOf = ({ options }: FieldSpec) => (options ? Object.keys(options)[0] : "");
