/** What a driver means by a part of the day. */
export const dayParts = [
  { name: "morning", start_time: "08:00", end_time: "12:00" },
  { name: "afternoon", start_time: "12:00", end_time: "18:00" },
  { name: "evening", start_time: "18:00", end_time: "24:00" },
] as const;
