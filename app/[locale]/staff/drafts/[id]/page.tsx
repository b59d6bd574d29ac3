import { getLocale, getTranslations } from "next-intl/server";
import { DraftFacts, DraftStatus } from "@/components/staff/drafts";
import { EffectList } from "@/components/staff/effect-list";
import { BackLink, StaffLink } from "@/components/staff/links";
import { ActionForm } from "@/components/ui/action-form";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Notice } from "@/components/ui/notice";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { roles } from "@/lib/core/actor";
import { explainAppError } from "@/lib/platform/explain-error";
import { staffActionNamed } from "@/lib/staff/actions";
import { draftPath } from "@/lib/staff/drafts/draft";
import { viewDraft } from "@/lib/staff/drafts/read-drafts";
import { describeEffects, describeSubject } from "@/lib/staff/wording";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireRole, subjectPath, tabTitle } from "@/lib/web/staff-area";
import { withNotFound } from "@/lib/web/with-not-found";
import { ReviewInQuestion } from "../../actions/review-in-question";
import { decideDraftAction } from "../actions";

export const generateMetadata = tabTitle("drafts");

async function DraftPage(props: { params: Promise<{ id: string }>; searchParams: SearchParams }) {
  const [{ id }, { already }] = await Promise.all([props.params, readQuery(props.searchParams)]);
  const actor = await requireRole(draftPath(id), ...roles);
  const [t, language, { proposal, ...draft }] = await Promise.all([
    getTranslations(),
    getLocale(),
    viewDraft(appContext(), { actor, draft_id: id }),
  ]);
  const { action, role, subject, status } = draft;
  const subjectField = "spot_id" in staffActionNamed(action).input.shape ? "spot_id" : "reference";

  return (
    <Page width="narrow">
      <BackLink path="/staff/drafts" />
      <PageHeading
        title={t(`staff.actions.${action}`)}
        description={
          <StaffLink path={subjectPath(role, { [subjectField]: subject })} className="link wrap-anywhere">
            {describeSubject(subject, language)}
          </StaffLink>
        }
      >
        <DraftStatus status={status} />
      </PageHeading>
      {already && draft.decidedAt ? (
        <Notice tone="warning" title={t("staff.alreadyDone.title")}>
          <p>{t(`drafts.explained.${status}`)}</p>
        </Notice>
      ) : (
        <Notice tone={status === "approved" ? "success" : "neutral"}>
          {t(`drafts.explained.${status}`)}
        </Notice>
      )}
      <ReviewInQuestion action={action} reference={subject} />
      <DraftFacts draft={draft} input={proposal?.input} />
      {proposal?.obstacle && (
        <Notice tone="warning" title={t("drafts.impossible")}>
          <p>{explainAppError(proposal.obstacle, language).detail}</p>
        </Notice>
      )}
      {proposal?.preview && (
        <ActionForm
          action={decideDraftAction}
          className="grid gap-4 rounded-2xl border-2 border-accent bg-surface p-5"
        >
          <h2 className="text-lg font-bold">{t("staff.effect")}</h2>
          {proposal.hasChanged && <Notice tone="warning">{t("drafts.changed")}</Notice>}
          <EffectList effects={describeEffects(proposal.preview.effects, language)} />
          <HiddenFields
            values={{ draft_id: id, verdict: "approved", confirmation: proposal.preview.confirmation }}
          />
          <SubmitButton>{t("drafts.approve")}</SubmitButton>
        </ActionForm>
      )}
      {proposal && (
        <ActionForm action={decideDraftAction}>
          <HiddenFields values={{ draft_id: id, verdict: "rejected" }} />
          <SubmitButton variant="secondary">{t("drafts.reject")}</SubmitButton>
        </ActionForm>
      )}
    </Page>
  );
}

export default withNotFound(DraftPage);
