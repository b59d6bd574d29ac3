import type {
  CallToolResult,
  McpServer,
  StandardSchemaWithJSON,
  ToolAnnotations,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import type { RawInput } from "@/lib/core/input";
import type { Language } from "@/lib/core/language";
import { fallbackLanguage } from "@/lib/core/language";
import type { Call, CallLogContext } from "@/lib/platform/call-log";
import { recordCall } from "@/lib/platform/call-log";
import { explainError } from "@/lib/platform/explain-error";
import { translator } from "@/lib/platform/translator";
import type { Caller } from "./caller";
import { callerOf } from "./caller";
import { inlineText } from "./inline-text";

export const readOnly: ToolAnnotations = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

export interface ToolContext extends CallLogContext {
  /** Hears of each call, for a process that must outlast them: the SDK drops a call without ending it. */
  waitUntil?(call: Promise<unknown>): void;
}

export interface ToolDefinition<
  Context,
  Input extends z.ZodObject,
  Output extends z.ZodObject,
  Result extends z.input<Output> = z.input<Output>,
> {
  name: string;
  title: string;
  description: string;
  annotations: ToolAnnotations;
  _meta?: Record<string, unknown>;
  /** Keeps its calls out of the log of public calls. */
  isPrivate?: boolean;
  /** Published for the model. Only these names reach `run`, unchecked: the use case judges them. */
  input: Input;
  /** Published, and applied: a field that it does not name never leaves. */
  output: Output;
  run(context: Context, input: RawInput<Input>, caller: Caller): Promise<Result>;
  /** The result for a host that shows or reads only text. Without this, the text is the result as JSON. */
  toText?(result: z.output<Output>, language: Language): string;
  /** The result's `_meta`, which a host hands to the widget and keeps from the model. */
  toMeta?(result: Result): Record<string, unknown>;
}

const ignoredArguments = z
  .array(z.string())
  .optional()
  .describe("Arguments that this tool does not know. The result takes no account of them.");

/**
 * Makes a tool out of a call to a use case, and returns the function that adds it to a server.
 * Call it at module level: a server is built for every request, the schemas only once.
 */
export function defineTool<
  Context extends ToolContext,
  Input extends z.ZodObject,
  Output extends z.ZodObject,
  Result extends z.input<Output> = z.input<Output>,
>(tool: ToolDefinition<Context, Input, Output, Result>) {
  const { name, input, output, run, toText, toMeta, isPrivate, ...listing } = tool;
  const config = {
    ...listing,
    inputSchema: publishOnly(input, "input"),
    outputSchema: publishOnly(output.extend({ ignored_arguments: ignoredArguments }), "output"),
  };
  const readArguments = createArgumentReader(input);
  let compiledOutput: Output | undefined;

  async function call(context: Context, given: Arguments, caller: Caller): Promise<CallToolResult> {
    const language = caller.language ?? fallbackLanguage;
    const { declared, ignored } = readArguments(given);
    if ("language" in declared) declared.language ||= caller.language;
    const notice = ignoredNotice(ignored, input, language);
    const started = performance.now();
    function record(outcome: Pick<Call, "result" | "errorCode">) {
      if (isPrivate) return;
      const durationMs = performance.now() - started;
      recordCall(context, { tool: name, arguments: declared, durationMs, ...caller.program, ...outcome });
    }
    try {
      const whole = await run(context, declared as RawInput<Input>, caller);
      compiledOutput ??= z.compile(output);
      const result = compiledOutput.parse(whole);
      const structuredContent = { ...result, ...(notice && { ignored_arguments: ignored }) };
      const content = toText
        ? textContent(notice, toText(result, language))
        : textContent(JSON.stringify(structuredContent));
      record({ result });
      return { content, structuredContent, ...(toMeta && { _meta: toMeta(whole) }) };
    } catch (error) {
      const { code, detail } = explainError(error, language, context.log);
      record({ errorCode: code });
      // No `structuredContent`: 1.x clients would check it against the output schema, and throw.
      return { isError: true, content: textContent(`${code}: ${detail}`, notice) };
    }
  }

  return (server: McpServer, context: Context): void => {
    server.registerTool(name, config, (given, request) => {
      const caller = callerOf(server, request, (given as Arguments).language);
      const answer = call(context, given as Arguments, caller);
      context.waitUntil?.(answer);
      return answer;
    });
  };
}

function textContent(...paragraphs: (string | undefined)[]): CallToolResult["content"] {
  return [{ type: "text", text: paragraphs.filter(Boolean).join("\n\n") }];
}

/** A schema that the SDK lists but does not enforce, as it would refuse in its own English. */
function publishOnly(schema: z.ZodObject, io: "input" | "output"): StandardSchemaWithJSON {
  // Without `$schema`, validators of either draft accept it.
  const { $schema: _dialect, ...json } = z.toJSONSchema(schema, { io });
  return {
    "~standard": {
      version: 1,
      vendor: "oprit",
      validate: (value) => ({ value: value ?? {} }),
      jsonSchema: { input: () => json, output: () => json },
    },
  };
}

type Arguments = Record<string, unknown>;

/** What models write for an argument that they mean to leave out. */
const wordsForNothing: unknown[] = ["null", "undefined", "None"];

/** Sorts a call's arguments into those of the tool, read as the model meant them, and the names of the rest. */
function createArgumentReader(input: z.ZodObject) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });

  function read(name: string, value: unknown): unknown {
    if (!required.includes(name) && wordsForNothing.includes(value)) return undefined;
    const property = properties[name];
    const isList = typeof property === "object" && property.type === "array";
    return isList && typeof value === "string" ? parseOrKeep(value) : value;
  }

  return (given: Arguments) => ({
    declared: Object.fromEntries(Object.keys(properties).map((name) => [name, read(name, given[name])])),
    // Every tool words its errors in the `language`, also one that does not publish it.
    ignored: Object.keys(given).filter((name) => name !== "language" && !Object.hasOwn(properties, name)),
  });
}

/** Some hosts pass a list on as JSON text. Any other text is for the use case to refuse. */
function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Names what was ignored beside what the tool does take, so that the model can correct its call. */
function ignoredNotice(ignored: string[], input: z.ZodObject, language: Language): string | undefined {
  if (ignored.length === 0) return undefined;
  const known = Object.keys(input.shape);
  return translator(language)("mcp.ignoredArguments", {
    names: ignored.map((name) => (/^\w+$/.test(name) ? name : inlineText(name))).join(", "),
    count: known.length,
    known: known.join(", "),
  });
}
