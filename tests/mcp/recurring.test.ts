import { beforeAll, expect, test } from "vitest";
import { GET as searchApi } from "@/app/api/v1/search/route";
import { GET as spotApi } from "@/app/api/v1/spots/[id]/route";
import { periodOf, wholeDays } from "@/lib/core/stay";
import { searchWith } from "../support/mcp-clients";
import { addSpot } from "../support/spots";
import { takeSpace } from "../support/take-space";
import { connect, routeContext } from "./route";

const context = routeContext();
const rates = { dayPrice: 1200, hourPrice: 250, weekPrice: 6000, monthPrice: 15_000 };
const here = { destination: "50.834, 4.339", radius_km: 1, from: "2027-04-26" };
const commute = { to: "2027-05-09", weekdays: ["tu", "we", "th"], start_time: "08:00", end_time: "18:00" };

beforeAll(async () => {
  await addSpot(context, { ...rates, id: "example" });
  await addSpot(context, {
    id: "busy",
    latitude: 50.836,
    datePrices: [{ from: "2027-04-28", to: "2027-04-28", price: 2500 }],
  });
  await takeSpace(context.db, { spotId: "busy", during: periodOf(wholeDays("2027-05-04")) });
});

const search = async (input) => searchWith(await connect(), { ...here, ...input });
const textOf = ({ content }) => content[0].text.replaceAll("\u00a0", " ");

async function ask(route, query, params = {}) {
  const request = new Request(`https://oprit.test/?${new URLSearchParams(query)}`);
  return (await route(request, { params: Promise.resolve(params) })).json();
}

test.each([
  [commute, { days: 6 }, "72.00"],
  [
    { to: "2027-07-25", weekdays: ["mo", "fr"], start_time: "09:00", end_time: "11:00" },
    { days: 26 },
    "130.00",
  ],
  [{ to: "2027-05-02", weekdays: ["mo", "tu", "we", "th", "fr", "sa"] }, { days: 6 }, "60.00"],
  [{ monthly: true }, { to: "2027-05-25" }, "150.00"],
  [
    { monthly: true, weekdays: ["tu", "th"], start_time: "08:00", end_time: "18:00" },
    { to: "2027-05-25" },
    "104.00",
  ],
])(
  "%j is echoed and priced alike by the tool, the API and the card's link",
  async (stay, understood, total) => {
    const echo = { ...stay, ...understood };
    const { structuredContent: result } = await search(stay);
    expect(result).toMatchObject(echo);
    expect(result.spots[0]).toMatchObject({ id: "example", price: { total } });
    expect(await ask(searchApi, { ...here, ...stay })).toMatchObject({ ...echo, spots: result.spots });
    const quote = await ask(spotApi, new URL(result.spots[0].url).searchParams, { id: "example" });
    expect(quote).toMatchObject({ ...echo, available: true, price: { total } });
  },
);

test("the API takes weekdays by a repeated name, for a spot too", async () => {
  const quote = await ask(spotApi, "from=2027-04-26&to=2027-05-02&weekdays=fr&weekdays=mo", {
    id: "example",
  });
  expect(quote).toMatchObject({ weekdays: ["mo", "fr"], days: 2 });
});

test("the text says the pattern in words, and which day a spot lacks", async () => {
  const text = textOf(await search(commute));
  expect(text).toContain("When: Tue–Thu, 08:00–18:00 · 2 weeks · 6 days");
  expect(text).toMatch(/Free on 5 of the 6 days, not on 4 May: .*€73\.00 in total.*except=2027-05-04/);
});

test("a month is called a month, and only spots that are let so are found", async () => {
  const answer = await search({ monthly: true, from: "2027-05-10" });
  expect(answer.structuredContent.spots.map(({ id }) => id)).toEqual(["example"]);
  expect(textOf(answer)).toMatch(/€150\.00 a month.*renews each month/s);
  expect(await ask(spotApi, { from: "2027-05-10", monthly: true }, { id: "busy" })).toMatchObject({
    status: 409,
    detail: expect.stringContaining("not let by the month"),
  });
});

test.each([
  [{ ...commute, weekdays: ["di"] }, "Give the weekdays as mo, tu"],
  [{ ...commute, to: "2027-04-26" }, "Choose a later last day, or other weekdays"],
  [{ monthly: true, to: "2027-06-01" }, "Leave out the last day"],
])("%j gets a sentence that says what to change", async (stay, sentence) => {
  const answer = await search(stay);
  expect([answer.isError, textOf(answer)]).toEqual([true, expect.stringContaining(sentence)]);
  expect(await ask(searchApi, { ...here, ...stay })).toMatchObject({
    status: 422,
    detail: expect.stringContaining(sentence),
  });
});
