import { InvalidArgumentError, Option } from "commander";
import { defaultPort } from "./demo-settings";

export function portOption(description: string, highest = 65_535): Option {
  return new Option("--port <port>", description).default(defaultPort).argParser((value) => {
    if (!/^\d+$/.test(value) || Number(value) < 1 || Number(value) > highest)
      throw new InvalidArgumentError(`Give a whole number from 1 to ${highest}.`);
    return Number(value);
  });
}
