import { once } from "node:events";
import { createServer } from "node:http";
import { randomSecret } from "@/lib/platform/ids-and-secrets";

/** An event out of its lines. It gets an id unless it has one. */
export function event(...lines) {
  const id = lines.some((line) => line.startsWith("UID")) ? [] : [`UID:${randomSecret()}`];
  return ["BEGIN:VEVENT", ...id, ...lines, "END:VEVENT"].join("\r\n");
}

export const allDay = (day, ...lines) => event(`DTSTART;VALUE=DATE:${day.replaceAll("-", "")}`, ...lines);

export const calendarFile = (...parts) =>
  ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Test//EN", ...parts, "END:VCALENDAR", ""].join("\r\n");

/** A server of calendars on loopback. A feed's `answer` is its text, or a function that writes the response. */
export async function startProvider() {
  const feeds = new Map();
  const server = createServer((request, response) => {
    const feed = feeds.get(request.url);
    if (!feed) return response.writeHead(404).end();
    feed.requests++;
    return typeof feed.answer === "function" ? feed.answer(response) : response.end(feed.answer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    publish(answer) {
      const secret = randomSecret();
      const address = `http://127.0.0.1:${server.address().port}/${secret}.ics`;
      const feed = { address, secret, answer, requests: 0 };
      feeds.set(`/${secret}.ics`, feed);
      return feed;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
