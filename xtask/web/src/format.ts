// Numbers and messages as people read them.

// Every crate declares the same type.
import type { Exact } from "#reports/ruin";

export type { Exact };

export type Interval = [low: number, high: number];

const MAX_FRACTION_LENGTH = 40;

const minus = (text: string) => text.replace(/^-/, "−");

/** A whole number of any size, with its thousands marked. */
export const whole = (value: number | string) => minus(BigInt(value).toLocaleString("en"));

export const counted = (count: number | string, noun: string) =>
  `${whole(count)} ${noun}${String(count) === "1" ? "" : "s"}`;

/** To `digits` significant digits, or to all of those before the point. */
export function number(value: number | Exact | null, digits = 5): string {
  if (value === null) return "–";
  if (typeof value !== "number") {
    if (value.scientific) return minus(value.scientific.replace(/(\.\d{3})\d+/, "$1"));
    if (value.decimal === null) return value.fraction === "-inf" ? "−∞" : "∞";
    return number(value.decimal, digits);
  }
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-6 || size >= 1e21)) return minus(value.toExponential(3));
  const maximumSignificantDigits = Math.max(digits, size.toFixed(0).length);
  return minus((value || 0).toLocaleString("en", { maximumSignificantDigits }));
}

export function signed(value: number | Exact | null, digits?: number) {
  const text = number(value, digits);
  return /^[−–]|^0$/.test(text) ? text : `+${text}`;
}

/** Any share as a percentage. */
export const share = (value: number, digits = 4) => `${number(value * 100, digits)}%`;

/** A chance. Only what is impossible shows as 0%, and only what is certain as 100%. */
export const percent = (chance: number | Exact) => roughPercent(chance, 0);

/** A chance, to no more digits than its `error` allows. */
export function roughPercent(chance: number | Exact, error: number): string {
  const isExact = typeof chance !== "number";
  const value = isExact ? (chance.decimal ?? 0) : chance;
  if ((isExact && chance.scientific) || (value > 0 && value < 1e-8)) {
    const [digits, power] = number(chance).split("e");
    return `${digits}e${BigInt(power) + 2n}%`;
  }
  if (isExact ? chance.fraction === "1" : value === 1) return "100%";
  const [sure, doubtful] = [value, error].map((one) => Math.floor(Math.log10(one)));
  const digits = error ? Math.min(4, Math.max(2, sure - doubtful + 1)) : 4;
  return value > 1 - 10 ** -digits ? `> ${share(1 - 10 ** -digits)}` : share(value, digits);
}

/** A chance for a column, in which the points line up but for the extremes. */
export const tabular = (chance: number) =>
  chance >= 0.0001 && chance <= 0.9999 ? `${(chance * 100).toFixed(2)}%` : percent(chance);

/** The fraction, if it is short enough to read and says more than a whole number would. */
export function fraction(value: Exact | null) {
  const text = value?.fraction;
  return text?.includes("/") && text.length <= MAX_FRACTION_LENGTH ? minus(text) : undefined;
}

/** Long digits by their two ends. */
export function shortened(digits: string, maxLength = 60) {
  const end = maxLength / 2;
  return digits.length <= maxLength ? digits : `${digits.slice(0, end)}…${digits.slice(-end)}`;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A program's message, with a full stop, and a capital unless it opens with a short name. */
export function sentence(message: string) {
  const text = message.trim().replace(/(?<![.?!:])$/, ".");
  return /^(a|an|in|it|no|on|to|[a-z]{3,})[ ,:]/.test(text) ? capitalised(text) : text;
}
