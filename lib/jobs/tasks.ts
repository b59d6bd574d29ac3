import { forgetPastOccupancy } from "@/lib/availability/forget-past-occupancy";
import { onSchedule, type Task } from "./task";

/** Everything that runs in the background. */
export const tasks: Task[] = [onSchedule("forget-past-occupancy", "20 3 * * *", forgetPastOccupancy)];
