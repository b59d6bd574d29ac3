import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { expect, onTestFinished, test, vi } from "vitest";
import { addListingsCommand } from "@/cli/commands/listings";
import { runOprit } from "../support/command-line";
import { createTestDatabase, engines } from "../support/database";
import { sheet } from "./support";

/** Runs the command in this process, which spares loading all of Oprit anew. */
async function runHere(args, { cwd, env }) {
  const output = { stdout: "", stderr: "" };
  for (const [stream, method] of Object.entries({ stdout: "log", stderr: "error" })) {
    const write = (text) => Boolean(Object.assign(output, { [stream]: output[stream] + text }));
    vi.spyOn(process[stream], "write").mockImplementation(write);
    vi.spyOn(console, method).mockImplementation((line) => write(`${line}\n`));
  }
  vi.stubEnv("DATABASE_URL", env.DATABASE_URL ?? "");
  const program = new Command().hook("preAction", (_, command) => {
    command.setOptionValue("dataDir", path.join(cwd, ".oprit"));
  });
  addListingsCommand(program);
  try {
    await program.parseAsync(args, { from: "user" });
    return output;
  } finally {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    // They hold the database that the command has closed.
    for (const name of ["platform", "public-context", "app-context"])
      delete globalThis[Symbol.for(`oprit.${name}`)];
  }
}

test("an operator imports, exports, previews and is told what is wrong", { timeout: 240_000 }, async () => {
  const cwd = await mkdtemp(path.join(tmpdir(), "oprit-listings-"));
  const server = engines.includes("postgres") ? await createTestDatabase("postgres") : undefined;
  onTestFinished(async () => {
    await server?.close();
    await rm(cwd, { recursive: true, force: true });
  });
  const listings = (run, ...args) =>
    run(["listings", ...args, "--owner", "Firm@example.com"], { cwd, env: { DATABASE_URL: server?.url } });
  async function importing(run, content, ...flags) {
    await writeFile(path.join(cwd, "spots.csv"), content);
    return listings(run, "import", path.join(cwd, "spots.csv"), ...flags);
  }

  expect(await importing(runHere, sheet({ access_code: "0614" }), "--publish")).toMatchObject({
    stdout: "Imported: 1 new, 0 changed, 0 unchanged.\n",
    stderr: expect.stringContaining("1/1 rows"),
  });
  const { stdout: exported } = await listings(runHere, "export");
  expect(exported).toMatch(/^reference,name,.*\nG-1,Garage près du Midi,.*,12\.50,.*,0614\n$/);
  expect(
    await importing(
      runHere,
      `${exported.replace("12.50", "0.30").replace("0614", "4821")}Total,,,,,,,,,1`,
      "--dry-run",
    ),
  ).toMatchObject({
    stdout: [
      "changed  G-1  day_price, access_code",
      "         day_price: €12.50 → €0.30",
      "         access_code: (private) → (private)",
      "Dry run, nothing saved: 0 new, 1 changed, 0 unchanged.\n",
    ].join("\n"),
    stderr: expect.stringMatching(/Skipped these rows of totals or notes: 3\nWarning: Row 2: .*€3/),
  });
  const nextDoor = sheet({ reference: "G-2", house_number: "9", latitude: "", longitude: "" });
  const pinLine = /pin {6}G-2 {2}street {2}50\.83\d*, 4\.33\d* {2}Rue de Mérode 9, 1060 Saint-Gilles\n/;
  for (const flags of [["--dry-run"], []])
    expect(await importing(runHere, nextDoor, ...flags)).toMatchObject({
      stdout: expect.stringMatching(`${pinLine.source}.*: 1 new, 0 changed, 0 unchanged`),
      stderr: expect.stringContaining("only on their street: 1."),
    });
  expect(await importing(runOprit, sheet({ postcode: "90" }))).toMatchObject({
    code: 1,
    stdout: "",
    stderr: expect.stringMatching(/Row 2, column postcode: .*\nNothing was imported\./),
  });
});
