import { expect, onTestFinished, test } from "vitest";
import { startDemoSandbox } from "@/cli/commands/demo";
import { freePorts } from "../support/ports";
import { temporaryDirectory } from "./open-sandbox";

const start = async (port, environment) =>
  (await startDemoSandbox({ port, dataDir: await temporaryDirectory() }, environment, onTestFinished))
    .settings;

const payments = ["STRIPE_SECRET_KEY", "STRIPE_WEBHOOK_SECRET", "sandboxUrl"];
const mail = ["SMTP_URL", "inboxUrl", "OPERATOR_EMAIL"];
const operator = ["OPERATOR_NAME", "OPERATOR_ADDRESS", "OPERATOR_COMPANY_NUMBER"];
const peppol = ["RECOMMAND_API_KEY", "RECOMMAND_API_SECRET", "RECOMMAND_URL"];
const ownKey = { STRIPE_SECRET_KEY: "sk_test_own" };
const ownServer = { SMTP_URL: "smtp://mail.test" };

test.each([
  [{}, [...payments, "OPERATOR_PHONE", ...mail, ...operator, ...peppol]],
  [ownKey, ["OPERATOR_PHONE", ...mail, ...operator, ...peppol]],
  [{ ...ownServer, OPERATOR_PHONE: "+32 2 000 00 00", OPERATOR_NAME: "Own BV" }, [...payments, ...peppol]],
  [{ ...ownKey, ...ownServer }, []],
])("with %o set, the demo stands in for %o", async (environment, expected) => {
  expect(Object.keys(await start(await freePorts(2), environment))).toEqual(expected);
});

test("the sandbox takes the next port, and names it when it is taken", async () => {
  const port = await freePorts(2);
  expect((await start(port, {})).sandboxUrl).toBe(`http://127.0.0.1:${port + 1}`);
  await expect(start(port, {})).rejects.toThrow(`port ${port + 1}`);
});
