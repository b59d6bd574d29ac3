import { sheet } from "@/tests/listings/support";
import { drivewaySteps, plainPhoto } from "@/tests/support/owner-listings";

/**
 * How to try each entry point of the owner area on one owner's things. A page or route takes `{ path, body }`,
 * and an action `{ form }`. `stranger: "own"` marks an entry point that names nothing of hers, and so serves
 * another owner his own. `visitor: "open"` marks one that also has something to show a visitor.
 *
 * The owner herself goes through them last, in this order, so what destroys comes at the end.
 */
export async function ownerEntryPoints({
  email,
  spotId,
  draftId,
  photoKey,
  bookingId,
  overstay,
  calendarId,
  uploadId,
  documentId,
}) {
  const both = (attempt) => [spotId, draftId].map(attempt);
  const mineOrHers = (path) => [{ path, stranger: "own" }, { path: `${path}?spot=${spotId}` }];
  const closeAndReopen = ["close", "reopen"].map((intent) => ({
    form: { intent, spot_id: spotId, from: "tomorrow" },
  }));
  const onHerCalendar = (name) => ({
    form: { [name]: calendarId },
    refusedWith: /cannot find this calendar/,
  });
  const photoForm = new FormData();
  photoForm.set("photo", new Blob([await plainPhoto()]));
  return {
    "page /owner": [{ path: "/en/owner", stranger: "own", visitor: "open" }],
    "page /owner/listings/[id]": both((id) => ({ path: `/en/owner/listings/${id}` })),
    "page /owner/listings/[id]/[step]": Object.keys(drivewaySteps).flatMap((step) =>
      both((id) => ({ path: `/en/owner/listings/${id}/${step}` })),
    ),
    "page /owner/listings/[id]/published": [{ path: `/en/owner/listings/${spotId}/published` }],
    "page /owner/listings/import": [{ path: "/en/owner/listings/import", stranger: "own" }],
    "GET /api/owner/partner-listings": [{ path: "/api/owner/partner-listings", stranger: "own" }],
    "action importAction": [{ form: {}, stranger: "own" }],
    "page /owner/earnings": [{ path: "/en/owner/earnings", stranger: "own" }],
    "page /owner/earnings/return": [{ path: "/en/owner/earnings/return", stranger: "own" }],
    "GET /owner/earnings/statement": [{ path: "/en/owner/earnings/statement?year=2027", stranger: "own" }],
    "action openDashboardAction": [{ form: {}, stranger: "own" }],
    "action startOnboardingAction": [{ form: {}, stranger: "own" }],
    "page /owner/tax": [{ path: "/en/owner/tax", stranger: "own" }],
    "page /owner/tax/spots": [{ path: "/en/owner/tax/spots", stranger: "own" }],
    "action setTaxDetailsAction": [{ form: { tax_status: "private" }, stranger: "own" }],
    "action setLandRegisterAction": [{ form: { spot_id: spotId, land_register_number: "44021A0123" } }],
    "page /owner/invoices": [{ path: "/en/owner/invoices", stranger: "own" }],
    "GET /owner/invoices/[id]": ["pdf", "ubl"].map((format) => ({
      path: `/en/owner/invoices/${documentId}?format=${format}`,
    })),
    "page /account": [{ path: "/en/account", stranger: "own" }],
    "GET /api/account/export": [{ path: "/api/account/export", stranger: "own" }],
    "POST /api/uploads/listings/[id]/photos": await Promise.all(
      both(async (id) => ({ path: `/api/uploads/listings/${id}/photos`, body: await plainPhoto() })),
    ),
    "POST /api/uploads/threads/[thread]": [{ path: `/api/uploads/threads/${bookingId}`, body: photoForm }],
    "page /owner/calendar": mineOrHers("/en/owner/calendar"),
    "page /owner/calendar/close": [{ path: `/en/owner/calendar/close?spots=${spotId}&from=tomorrow` }],
    "page /owner/calendar/link": [
      { path: "/en/owner/calendar/link", stranger: "own" },
      { path: `/en/owner/calendar/link?calendar=${calendarId}` },
    ],
    "page /owner/calendar/link/[id]": [{ path: `/en/owner/calendar/link/${calendarId}` }],
    "action previewCalendarAction": [
      { form: { spot_id: spotId, counts: "all" } },
      onHerCalendar("calendar_id"),
    ],
    "action saveCalendarAction": [onHerCalendar("calendar_id")],
    "action changeCalendarAction": ["reopened", "removed"].map(onHerCalendar),
    "action setHolidaysAction": ["true", "false"].map((closed) => ({ form: { spot_id: spotId, closed } })),
    "page /owner/bookings": mineOrHers("/en/owner/bookings"),
    "page /owner/bookings/[id]": [{ path: `/en/owner/bookings/${bookingId}` }],
    "page /owner/spreadsheet": [{ path: `/en/owner/spreadsheet?upload=${uploadId}`, stranger: "own" }],
    "action confirmUploadAction": [{ form: { id: uploadId }, refusedWith: /This preview has expired/ }],
    "GET /owner/spreadsheet/export": [{ path: "/en/owner/spreadsheet/export", stranger: "own" }],
    "GET /owner/spreadsheet/template": [{ path: "/en/owner/spreadsheet/template", stranger: "own" }],
    "POST /api/uploads/spreadsheet": [
      {
        path: `/api/uploads/spreadsheet?owner=${email}`,
        body: sheet({ reference: spotId }),
        stranger: "own",
      },
    ],
    "action setPeriodAction": closeAndReopen,
    "action changePeriodAction": closeAndReopen,
    "action changePriceAction": ["set", "remove"].map((intent) => ({
      form: { intent, spot_id: spotId, from: "tomorrow", day_price: "25" },
    })),
    "action setNoticeAction": [{ form: { spot_id: spotId, notice_minutes: "60" } }],
    "action changeFeedAction": ["renew", "remove"].map((intent) => ({ form: { intent }, stranger: "own" })),
    "action cancelDaysAction": [
      { form: { booking_id: bookingId, day: "2027-05-04" }, refusedWith: /cannot find this booking/ },
    ],
    "action proposePriceAction": [
      { form: { booking_id: bookingId, new_price: "160" }, refusedWith: /cannot find this booking/ },
    ],
    "action overstayAction": ["report", "left", "dispute", "withdraw"].map((intent) => ({
      form: { booking_id: overstay?.bookingId, overstay_id: overstay?.id, intent },
      refusedWith: /cannot find this booking/,
    })),
    "action giveNoticeAction": [{ form: { booking_id: bookingId }, refusedWith: /cannot find this booking/ }],
    "action cancelBookingAction": [
      { form: { booking_id: bookingId }, refusedWith: /cannot find this booking/ },
    ],
    "action locateAction": [{ form: { postcode: "9000" }, stranger: "own" }],
    "action saveStepAction": [
      ...both((id) => ({ form: { id, step: "prices", day_price: "1" } })),
      { form: { id: "new", step: "address", ...drivewaySteps.address }, stranger: "own" },
      ...both((id) => ({ form: { id, step: "prices", day_price: "2", leave_for: "later" } })),
      ...[`move ${photoKey} 1`, `remove ${photoKey}`, `restore ${photoKey}`].map((photo) => ({
        form: { id: spotId, photo },
      })),
    ],
    "action pauseAction": [{ form: { id: spotId } }],
    "action publishAction": [{ form: { id: spotId, declaration: "on" } }],
    "action setOwnerDetailsAction": [{ form: { name: "Owner", phone: "0470 12 34 56" }, stranger: "own" }],
    "action setLanguageAction": [{ form: { language: "de" }, stranger: "own" }],
    "action deleteDraftAction": [{ form: { id: draftId } }],
    "action deleteAccountAction": [{ form: { email }, refusedWith: /Type this account’s e-mail address/ }],
  };
}
