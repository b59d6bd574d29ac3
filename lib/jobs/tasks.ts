import { forgetPastOccupancy } from "@/lib/availability/forget-past-occupancy";
import { publishDrawings } from "@/lib/photos/publish-drawings";
import { forgetRateCounts } from "@/lib/platform/rate-limit";
import { onSchedule, type Task } from "./task";

/** Everything that runs in the background. */
export const tasks: Task[] = [
  onSchedule("forget-past-occupancy", "20 3 * * *", forgetPastOccupancy),
  onSchedule("forget-rate-counts", "40 * * * *", forgetRateCounts),
  onSchedule("publish-drawings", "*/5 * * * *", publishDrawings),
];
