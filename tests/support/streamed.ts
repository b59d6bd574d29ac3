// What the app streams, read to its end.
import { text } from "node:stream/consumers";
import * as account from "@/lib/accounts/export-account";
import * as feed from "@/lib/owners/calendar/calendar-feed";

export const exportAccount = async (...args) => gathered(await account.exportAccount(...args));

export const exportOwnerData = async (...args) => gathered(await account.exportOwnerData(...args));

export const getFeed = async (...args) => text(await feed.getFeed(...args));

async function gathered(value) {
  if (value?.[Symbol.asyncIterator]) {
    const items = [];
    for await (const item of value) items.push(item);
    return items;
  }
  if (value?.constructor !== Object) return value;
  const whole = {};
  for (const [name, member] of Object.entries(value)) whole[name] = await gathered(member);
  return whole;
}
