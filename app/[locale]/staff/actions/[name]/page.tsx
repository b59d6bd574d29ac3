import type { Metadata } from "next";
import { getLocale, getTranslations } from "next-intl/server";
import { ActionField, askedAmong } from "@/components/staff/action-field";
import { ConfirmStep } from "@/components/staff/confirm-step";
import { BackLink } from "@/components/staff/links";
import { ActionForm } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { AppError } from "@/lib/core/app-error";
import { pagePath } from "@/lib/core/links";
import { staffActions } from "@/lib/staff/actions";
import { attempt } from "@/lib/web/explain-on-page";
import type { SearchParams } from "@/lib/web/page-query";
import { readQuery } from "@/lib/web/page-query";
import { requireRole, subjectPath } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { previewOrPerformAction } from "../actions";
import { ReviewInQuestion } from "../review-in-question";
import { showPreview } from "../show-preview";

interface Props {
  params: Promise<{ name: string }>;
  searchParams: SearchParams;
}

async function actionOf({ params }: Props) {
  const { name } = await params;
  return staffActions.find((action) => action.name === name);
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  const [t, action] = await Promise.all([getTranslations(), actionOf(props)]);
  return { title: t(action ? `staff.actions.${action.name}` : "site.notFound") };
}

async function StaffActionPage(props: Props) {
  const [action, query] = await Promise.all([actionOf(props), readQuery(props.searchParams)]);
  if (!action) throw new AppError("not_found", "general");
  const { name, role } = action;
  await requireRole(pagePath(undefined, `/staff/actions/${name}`, query), role);
  const [t, language] = await Promise.all([getTranslations("staff"), getLocale()]);
  const inputs = Object.keys(action.input.shape);
  // Every finding is about whether she could park.
  const asked = askedAmong(inputs).filter((field) => field !== "finding" || query.case !== "cannot_leave");
  const given = Object.fromEntries(
    inputs.filter((input) => !asked.some((field) => field === input)).map((input) => [input, query[input]]),
  );
  const first =
    asked.length === 0 ? await attempt(showPreview(action, given, language), language) : undefined;

  return (
    <Page width="narrow">
      <BackLink path={subjectPath(role, given)} />
      <PageHeading title={t(`actions.${name}`)} description={given.reference ?? given.spot_id} />
      <ReviewInQuestion action={name} reference={given.reference} />
      {first?.error ? (
        <Notice tone="warning">{first.error.detail}</Notice>
      ) : (
        <ActionForm action={previewOrPerformAction}>
          <HiddenFields values={{ ...given, staff_action: name }} />
          <ConfirmStep
            initial={first?.answer}
            labels={{ review: t("review"), heading: t("effect"), confirm: t("confirm") }}
          >
            {asked.map((field) => (
              <ActionField key={field} name={field} action={name} suggested={query[field]} />
            ))}
          </ConfirmStep>
        </ActionForm>
      )}
    </Page>
  );
}

export default withNotFound(StaffActionPage);
