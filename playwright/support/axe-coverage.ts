import { readdirSync } from "node:fs";
import { packageFile } from "@/lib/platform/package-files";
import { views } from "./views";

/** A reporter that fails a run of all the specs when a page never met `expectAccessible`. */
export default class AxeCoverage {
  onBegin(config, suite) {
    this.tests = suite.allTests();
    const specs = readdirSync(packageFile("playwright")).filter((file) => file.endsWith(".spec.ts"));
    this.hasEverySpec =
      new Set(this.tests.map(({ location }) => location.file)).size >= specs.length &&
      !config.argv.some((argument) => /^(-g|--grep|--shard|--list)/i.test(argument));
  }

  async onEnd({ status }) {
    if (!this.hasEverySpec || status !== "passed") return;
    const notes = this.tests.flatMap(({ results }) => results.flatMap(({ annotations }) => annotations));
    const checked = notes.filter(({ type }) => type === "axe").map(({ description }) => description);
    const unchecked = views.filter((file) => !checked.includes(file));
    if (unchecked.length === 0) return;
    console.error(`No spec calls expectAccessible on:\n${unchecked.join("\n")}`);
    return { status: "failed" };
  }

  printsToStdio() {
    return false;
  }
}
