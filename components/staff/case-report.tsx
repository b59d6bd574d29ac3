import { useTranslations } from "next-intl";
import type { CaseQueue } from "@/lib/staff/support/list-cases";
import { Moment } from "./moment";

type Report = Pick<CaseQueue["cases"][number], "problem" | "message" | "openedAt"> & {
  answerBy?: Date | null;
};

export function CaseReport({ problem, message, openedAt, answerBy }: Report) {
  const t = useTranslations();
  return (
    <div className="space-y-2 pb-2">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p className="text-lg font-bold">{t(`parkingProblems.${problem}`)}</p>
        <p className="text-sm text-muted">
          <Moment at={openedAt} />
        </p>
      </div>
      {answerBy && (
        <p className="text-sm font-semibold">
          {t("staff.cases.answerBy")} <Moment at={answerBy} />
        </p>
      )}
      {message && (
        <blockquote className="whitespace-pre-line border-l-4 border-line-strong pl-3">{message}</blockquote>
      )}
    </div>
  );
}
