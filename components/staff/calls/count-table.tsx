import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Section } from "@/components/ui/page";

interface CountTableProps {
  title: string;
  hint?: string;
  /** The first names the rows. */
  columns: string[];
  rows: { name: string; detail?: string | null; cells: ReactNode[] }[];
}

export function CountTable({ title, hint, columns, rows }: CountTableProps) {
  const t = useTranslations("calls");
  return (
    <Card>
      <Section title={title}>
        {hint && <p className="text-sm text-muted">{hint}</p>}
        {rows.length === 0 ? (
          <p className="text-muted">{t("none")}</p>
        ) : (
          <table className="w-full text-right text-sm tabular-nums">
            <thead className="text-muted">
              <tr>
                {columns.map((name) => (
                  <th key={name} scope="col" className="pb-2 pl-3 font-medium first:pl-0 first:text-left">
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map(({ name, detail, cells }) => (
                <tr key={name} className="border-t border-line">
                  <th scope="row" className="py-2 text-left font-medium wrap-anywhere">
                    {name}
                    {detail && <span className="block font-normal text-muted">{detail}</span>}
                  </th>
                  {cells.map((cell, index) => (
                    <td key={columns[index + 1]} className="py-2 pl-3">
                      {cell}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Section>
    </Card>
  );
}
