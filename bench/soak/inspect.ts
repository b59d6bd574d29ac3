import { audit } from "@/tests/simulation/audit";
import { letRecover } from "@/tests/simulation/let-recover";
import { readRecords } from "@/tests/simulation/read-records";
import { countRecords } from "@/tests/simulation/town";

/** Lets the site finish its work, stops it, and holds the records and the logs against what the drivers saw. */
export async function inspectSite({ sandbox, instances, survivor }, database, witness) {
  await letRecover(database, survivor);
  const surprises = [...witness.surprises];
  sandbox.control.withholdEvents();
  const running = instances.filter(({ child }) => !child.killed);
  const exits = await Promise.all(running.map((instance) => instance.stop()));
  const records = await readRecords({ pool: database.pool, sandbox: sandbox.control, inbox: sandbox.inbox });
  const counts = countRecords(records);

  const log = instances.map(({ output }) => output.stdout + output.stderr).join("");
  const breaches = [
    ...audit(records, witness),
    ...surprises,
    ...exits.filter(({ code }) => code !== 0).map(({ code }) => `An instance ended with code ${code}`),
    ...new Set(log.match(/^[^{\n].*/gm)?.map((line) => `The log holds more than JSON: ${line}`)),
    ...secretsIn(log, records).map((reference) => `The log holds a key or a detail of ${reference}`),
  ];
  if (counts["bookings confirmed"] === 0) breaches.push("Nothing was booked");
  for (const line of new Set(records.jobs.map((job) => linesAbout(log, job)))) console.error(line);
  return { counts, breaches };
}

/** The first two that the instances logged about a job's failure, as its row keeps no stack. */
function linesAbout(log, { last_error }) {
  const lines = log.split("\n").filter((line) => last_error && line.includes(last_error));
  return lines.slice(0, 2).join("\n");
}

function secretsIn(log, { bookings }) {
  const words = new Set(log.match(/[\w@.-]+/g));
  return bookings
    .filter(({ pass, token, email, plate }) => [pass, token, email, plate].some((one) => words.has(one)))
    .map(({ reference }) => reference);
}
