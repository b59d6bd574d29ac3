import { forgetPastOccupancy } from "@/lib/availability/forget-past-occupancy";
import { forgetRateCounts } from "@/lib/platform/rate-limit";
import { onSchedule, type Task } from "./task";

/** Everything that runs in the background. */
export const tasks: Task[] = [
  onSchedule("forget-past-occupancy", "20 3 * * *", forgetPastOccupancy),
  onSchedule("forget-rate-counts", "40 * * * *", forgetRateCounts),
];
