// Searches at a steady pace whether or not answers come, so that a stall counts for every search that meets it.
// In a thread, because the benchmark's own is busy making the load.
import { once } from "node:events";
import { get } from "node:http";
import { text } from "node:stream/consumers";
import { parentPort, workerData } from "node:worker_threads";

const { url, centre, day, everyMs } = workerData;

async function search() {
  const [latitude, longitude] = [centre.latitude, centre.longitude].map((at) => at + Math.random() / 100);
  const query = new URLSearchParams({
    destination: `${latitude.toFixed(5)}, ${longitude.toFixed(5)}`,
    from: day,
  });
  const started = performance.now();
  const answer = await once(get(`${url}/api/v1/search?${query}`), "response").then(
    ([response]) => text(response),
    String,
  );
  // A search that is refused has waited for ever.
  return answer.includes('"available_spaces"') ? performance.now() - started : Number.POSITIVE_INFINITY;
}

parentPort.on("message", async (command) => {
  if (command !== "start") return;
  const searches = [search()];
  const timer = setInterval(() => searches.push(search()), everyMs);
  await once(parentPort, "message");
  clearInterval(timer);
  parentPort.postMessage(await Promise.all(searches));
});
parentPort.postMessage("ready");
