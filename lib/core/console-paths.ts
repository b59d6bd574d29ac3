// Pages of the staff's console, without their language.
export const bookingFilePath = (reference: string) =>
  `/staff/support/bookings/${encodeURIComponent(reference)}`;
export const listingFilePath = (spotId: string) => `/staff/listings/${encodeURIComponent(spotId)}`;
export const problemsPath = "/staff/problems";
