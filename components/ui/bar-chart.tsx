import { clsx } from "clsx";
import { useTranslations } from "next-intl";

interface Bar {
  label: string;
  /** Under the bar, where a phone has room for a letter or two. */
  tick: string;
  /** One for each series, from the bottom up. */
  values: number[];
}

interface BarChartProps {
  /** Says what the chart shows, to someone who cannot see it. */
  summary: string;
  /** What one bar stands for, such as "Month". */
  axis: string;
  series: [string] | [string, string];
  bars: Bar[];
  format(value: number): string;
  /** For the round numbers of the scale. */
  formatScale?(value: number): string;
}

/** The second series is outlined, so that colour is not all that tells it apart. */
const looks = ["bg-accent", "border-2 border-accent bg-accent-soft"];

/** Stacked bars in plain HTML, with the same figures as a table. A negative value shows only there. */
export function BarChart({ summary, axis, series, bars, format, formatScale = format }: BarChartProps) {
  const t = useTranslations("chart");
  const heightOf = ({ values }: Bar) => values.reduce((sum, value) => sum + Math.max(0, value), 0);
  const top = 2 * roundUp(Math.max(1, ...bars.map(heightOf)) / 2);
  const scale = bars.some((bar) => heightOf(bar) > 0) ? [top, top / 2, 0] : [0];
  return (
    <div className="space-y-4">
      <div role="img" aria-label={summary} className="flex gap-2 pt-2 pb-6 text-xs text-muted">
        <div className="flex h-40 flex-col-reverse justify-between text-right tabular-nums sm:h-52">
          {scale.toReversed().map((mark) => (
            <span key={mark} className="whitespace-nowrap leading-0">
              {formatScale(mark)}
            </span>
          ))}
        </div>
        <div className="relative flex h-40 min-w-0 flex-1 sm:h-52">
          <div className="absolute inset-0 flex flex-col-reverse justify-between">
            {scale.map((mark) => (
              <span key={mark} className="border-t border-line" />
            ))}
          </div>
          {bars.map((bar) => (
            <div
              key={bar.label}
              title={`${bar.label}: ${format(bar.values.reduce((sum, value) => sum + value, 0))}`}
              className="relative flex min-w-0 flex-1 flex-col-reverse items-center"
            >
              <span className="absolute top-full mt-1.5 whitespace-nowrap">{bar.tick}</span>
              {bar.values.map(
                (value, index) =>
                  value > 0 && (
                    <span
                      key={series[index]}
                      style={{ height: `${(100 * value) / top}%` }}
                      className={clsx("min-h-1 w-2/3 max-w-10 last:rounded-t-md", looks[index])}
                    />
                  ),
              )}
            </div>
          ))}
        </div>
      </div>
      {series.length > 1 && (
        <ul aria-hidden className="flex flex-wrap gap-x-5 gap-y-1 text-sm text-muted">
          {series.map((name, index) => (
            <li key={name} className="flex items-center gap-2">
              <span className={clsx("size-3 rounded-sm", looks[index])} />
              {name}
            </li>
          ))}
        </ul>
      )}
      <details className="text-sm">
        <summary className="py-1 font-semibold text-accent">{t("asTable")}</summary>
        <table className="mt-2 w-full text-right tabular-nums">
          <thead className="text-muted">
            <tr>
              {[axis, ...series].map((name) => (
                <th key={name} scope="col" className="py-2 font-medium first:text-left">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {bars.map(({ label, values }) => (
              <tr key={label} className="border-t border-line">
                <th scope="row" className="py-2 text-left font-medium first-letter:uppercase">
                  {label}
                </th>
                {values.map((value, index) => (
                  <td key={series[index]}>{format(value)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </div>
  );
}

/** The first whole 1, 2, 3 or 5 times a power of ten that is at least `value`. */
function roundUp(value: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(value)));
  return ([1, 2, 3, 5].find((step) => step * power >= value) ?? 10) * power;
}
