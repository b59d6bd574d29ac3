import { minutesPerDay } from "./brussels-time";
import { readHoursWords, type Token, type TypedTime } from "./hours-words";

/** Minutes from the midnight at which its day begins. The end may lie in the next day. */
export type Span = [start: number, end: number];

/** What one part of typed opening hours says. Monday is day 0. */
export interface HoursRule {
  days: number[];
  spans: Span[];
  closes: boolean;
}

const noon = minutesPerDay / 2;
const everyDay = [0, 1, 2, 3, 4, 5, 6];
const wholeDay: Span = [0, minutesPerDay];

// Over the kinds of the tokens: d is a day, t a time, a the whole day and x closed.
const days = "d(?:-d)?(?:,?d(?:-d)?)*";
const hours = "(?:a|t-t(?:,?t-t)*(?:x(?!d))?|t(?![-t]))";
const rule = new RegExp(
  `(?:${days}-?(?:${hours}|x)|(?:${hours}|x)(?:${days}(?=[,;]|$)|,${days}$)|${hours})[,;]*`,
  "gy",
);

/** Each list of rules that the text may stand for: none if it cannot be read. */
export function readHoursRules(text: string): HoursRule[][] {
  return readHoursWords(text).flatMap((tokens) => {
    const shape = tokens.map(({ kind }) => kind).join("");
    const parts = [...shape.matchAll(rule)].map(({ 0: { length }, index }) =>
      tokens.slice(index, index + length),
    );
    if (parts.flat().length < tokens.length) return [];
    const clocks = tokens.some((token) => token.kind === "t" && token.clock === "open") ? [24, 12] : [24];
    return clocks.flatMap((clock) => {
      const rules = parts.map((part) => ruleOf(part, clock));
      return rules.every((read) => read !== undefined) ? [rules] : [];
    });
  });
}

function ruleOf(tokens: Token[], clock: number): HoursRule | undefined {
  const named: number[] = [];
  const spans: (Span | undefined)[] = [];
  tokens.forEach((token, index) => {
    const from = tokens[index - 1]?.kind === "-" ? tokens[index - 2] : undefined;
    if (token.kind === "d")
      named.push(...(from?.kind === "d" ? daysBetween(from.days, token.days) : token.days));
    if (token.kind !== "t" || tokens[index + 1]?.kind === "-") return;
    if (from?.kind === "t") spans.push(spanOf(from, token, clock));
    // "24h" is the one time that says enough by itself.
    else spans.push(token.minutes === minutesPerDay ? wholeDay : undefined);
  });
  if (!spans.every((span) => span !== undefined)) return undefined;
  return {
    days: named.length > 0 ? [...new Set(named)] : everyDay,
    spans: spans.length > 0 ? spans : [wholeDay],
    closes: tokens.some(({ kind }) => kind === "x"),
  };
}

function daysBetween([first = 0]: number[], until: number[]): number[] {
  const last = until.at(-1) ?? first;
  return Array.from({ length: ((last - first + 7) % 7) + 1 }, (_, index) => (first + index) % 7);
}

function spanOf(from: TypedTime, to: TypedTime, clock: number): Span | undefined {
  let start = from.minutes;
  let end = to.minutes === minutesPerDay - 1 ? minutesPerDay : to.minutes;
  if (start % 15 || end % 15 || start >= minutesPerDay || end > minutesPerDay) return undefined;
  // "1-5pm" starts in the afternoon, and "9-5" may end there.
  if (from.clock === "open" && to.clock === "pm" && start + noon < end) start += noon;
  if (clock === 12 && to.clock === "open" && end <= start && start < noon + 60) end += noon;
  return [start, end > start ? end : end + minutesPerDay];
}
