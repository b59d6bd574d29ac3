export const spotTypes = ["driveway", "garage", "carport", "lot"] as const;
export type SpotType = (typeof spotTypes)[number];

export const spotFeatures = ["covered", "charger", "lit", "gated", "step_free", "low_emission_zone"] as const;
export type SpotFeature = (typeof spotFeatures)[number];

/** A spot is found and booked only while its listing is published. Staff suspend; the owner pauses. */
export type ListingStatus = "draft" | "published" | "paused" | "suspended";
