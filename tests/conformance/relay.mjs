// The suite starts a client for each scenario. This one hands it to a process that already has a database open.
const [port, url] = process.argv.slice(2);
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const answer = await fetch(`http://127.0.0.1:${port}`, {
  method: "POST",
  body: JSON.stringify({ url, scenario: process.env.MCP_CONFORMANCE_SCENARIO, given }),
});
console.error(await answer.text());
process.exitCode = answer.ok ? 0 : 1;
