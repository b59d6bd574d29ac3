import { useLocale } from "next-intl";
import { Fragment } from "react";
import { formatStay } from "@/lib/core/format-stay";
import type { Stay } from "@/lib/core/stay";

/** The stay in words. A narrow screen breaks it between its dates, not inside one. */
export function StayText({ stay }: { stay: Stay }) {
  const phrases = formatStay(stay, useLocale()).split(stay.weekdays ? /(?<= ·) / : /(?<= [–·]) /);
  return phrases.map((phrase, index) => (
    <Fragment key={phrase}>
      {index > 0 && " "}
      <span className="inline-block">{phrase}</span>
    </Fragment>
  ));
}
