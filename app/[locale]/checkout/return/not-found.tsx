export { default } from "../../bookings/[pass]/not-found";
