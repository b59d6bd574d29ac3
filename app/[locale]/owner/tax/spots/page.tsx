import { LandPlot } from "lucide-react";
import type { Metadata } from "next";
import { getTranslations } from "next-intl/server";
import { Pager } from "@/components/owner/pager";
import { List } from "@/components/staff/list";
import { SearchBox } from "@/components/staff/search-box";
import { ActionForm } from "@/components/ui/action-form";
import { EmptyState } from "@/components/ui/empty-state";
import { Checkbox, TextField } from "@/components/ui/fields";
import { HiddenFields } from "@/components/ui/hidden-fields";
import { Page, PageHeading } from "@/components/ui/page";
import { SubmitButton } from "@/components/ui/submit-button";
import { appContext } from "@/lib/app-context";
import { fullAddress } from "@/lib/bookings/booked-place";
import { listOwnProperties } from "@/lib/owners/tax/land-register";
import { readQuery, type SearchParams } from "@/lib/web/page-query";
import { requireUser } from "@/lib/web/session";
import { setLandRegisterAction } from "../actions";

const path = "/owner/tax/spots";

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations("tax.landRegister"))("title") };
}

export default async function LandRegisterPage({ searchParams }: { searchParams: SearchParams }) {
  const actor = await requireUser(path);
  const [t, listing] = await Promise.all([getTranslations("tax.landRegister"), getTranslations("listing")]);
  const { properties, page, pages, query } = await listOwnProperties(appContext(), {
    ...(await readQuery(searchParams)),
    actor,
  });
  const hasSeveral = properties.length > 1 || pages > 1 || query !== undefined;
  return (
    <Page className="*:max-w-2xl">
      <PageHeading title={t("title")} description={t("lead")} />
      {(pages > 1 || query) && <SearchBox path={path} name="query" label={t("search")} value={query} />}
      {properties.length === 0 && <EmptyState icon={LandPlot} title={t("empty")} />}
      <List>
        {properties.map((spot) => (
          <li key={spot.id}>
            <h2 className="font-bold">{spot.name}</h2>
            <p className="mb-3 text-sm text-muted">{fullAddress(spot)}</p>
            <ActionForm action={setLandRegisterAction} className="grid gap-2">
              <HiddenFields values={{ spot_id: spot.id }} />
              <TextField
                name="land_register_number"
                label={t("field")}
                defaultValue={spot.landRegisterNumber ?? ""}
                autoComplete="off"
                spellCheck={false}
              />
              {hasSeveral && <Checkbox name="same_address" label={t("sameAddress")} className="text-sm" />}
              <SubmitButton variant="secondary" size="small" className="justify-self-start">
                {listing("save")}
              </SubmitButton>
            </ActionForm>
          </li>
        ))}
      </List>
      <Pager page={page} pages={pages} path={path} query={{ query }} />
    </Page>
  );
}
