import { expect, onTestFinished, test, vi } from "vitest";
import { listen } from "@/cli/server/listen";
import { randomSecret } from "@/lib/platform/ids-and-secrets";
import { describeWith } from "../support/describe-with";
import { freePorts } from "../support/ports";
import { startExampleNginx } from "../support/servers";

const secret = randomSecret();
const links = [
  `/nl/bookings/${secret}`,
  `/bookings/${secret}/invoices/7/pdf?download`,
  `/nl//Bookings%2F${secret.slice(0, 20)}`,
  `/api/v1/bookings/${secret}/cancel`,
  `/api/threads/${secret}/photos/1`,
  `/api/uploads/threads/${secret}`,
  `/api/calendars/${secret}.ics`,
  `/fr/checkout/return?secret=${secret}`,
  `/fr/sign-in/code?code=${secret}`,
  `/fr/spots/garage-abc?driver=${secret}`,
  `/mistyped/${secret}/too`,
];

describeWith("nginx", "the manual's example", () => {
  test("keeps links and referrers out of its logs, whether Oprit answers or is down", async () => {
    const app = await listen({ host: "127.0.0.1", port: await freePorts() });
    onTestFinished(app.close);
    app.answerWith((request, response) => response.setHeader("x-request-id", "id-1").end(request.url));
    const proxy = await startExampleNginx(`http://127.0.0.1:${app.port}`);
    onTestFinished(() => proxy.stop());
    async function follow(origin, link) {
      const headers = { referer: `https://parking.example.com${link}` };
      await (await fetch(`${origin}/_next/static/a.js`, { headers, redirect: "manual" })).text();
      const response = await fetch(origin + link, { redirect: "manual" });
      return [response.status, response.headers.get("location") ?? (await response.text())];
    }

    for (const link of links) {
      expect(await follow(proxy.url, link)).toEqual([200, link]);
      expect(await follow(proxy.redirectUrl, link)).toEqual([308, `https://parking.example.com${link}`]);
    }
    await app.close();
    for (const link of links) expect((await follow(proxy.url, link))[0]).toBe(502);
    await fetch(`${proxy.url}/nl/spots/ruime-garage-vlak-bij-het-station-abc`);

    await vi.waitFor(async () => expect(await proxy.readLog("oprit.log")).toContain("bij-het-station-abc"));
    const log = await proxy.readLog("oprit.log");
    expect(log + (await proxy.readLog("all.log"))).not.toContain(secret.slice(0, 8));
    expect(log).toMatch(/"GET \/nl\/bookings\/\.\.\. HTTP\/1\.1" 200 .* upstream=200 id=id-1/);
    expect(log).toMatch(/"GET \/_next\/static\/a\.js HTTP\/1\.1" 502 \d+ "https:\/\/parking\.example\.com" /);
  });
});
