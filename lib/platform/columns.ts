import { customType, timestamp } from "drizzle-orm/pg-core";
import type { Period } from "@/lib/core/stay";

export const instant = () => timestamp({ withTimezone: true });

export const rangeLiteral = ({ start, end }: Period) => `[${start.toISOString()},${end.toISOString()})`;

export const multirangeLiteral = (periods: Period[]) => `{${periods.map(rangeLiteral).join()}}`;

export const period = customType<{ data: Period; driverData: string }>({
  dataType: () => "tstzrange",
  toDriver: rangeLiteral,
  fromDriver(literal) {
    const [, start = "", , end = ""] = literal.split('"');
    return { start: new Date(start), end: new Date(end) };
  },
});
