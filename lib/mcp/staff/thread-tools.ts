import { z } from "zod";
import { bookingFilePath } from "@/lib/core/links";
import { translator } from "@/lib/platform/translator";
import { referenceInput } from "@/lib/staff/support/booking-by-reference";
import { viewCaseThread, writeToThread } from "@/lib/staff/support/case-thread";
import { defineDraftTool } from "./draft-tools";
import { consoleUrl, defineStaffTool, moment, quoting, untrusted } from "./staff-tool";

const writers = { guest: "driver", owner: "owner", staff: "staff" } as const;

export const addGetMessages = defineStaffTool({
  name: "get_messages",
  title: "Read the messages of a case",
  description:
    "What guest, owner and support wrote to each other about a booking, oldest first. Only for a booking that has a case. A person can see the photos at `console_url`.",
  input: referenceInput,
  output: z.object({
    messages: z.array(
      z.object({
        at: moment(),
        by: z.enum(writers),
        phrase: z.string().nullable().describe("One of our fixed sentences, sent with a tap."),
        text: untrusted.nullable(),
        has_photo: z.boolean(),
      }),
    ),
    takes_messages: z.boolean(),
    console_url: z.string(),
  }),
  async run(context, input) {
    const { reference, messages, isOpen } = await viewCaseThread(context, { ...input, actor: context.actor });
    // The use case has taken the keys out.
    const quote = quoting((text) => text);
    return {
      messages: messages.map(({ sentAt, author, phrase, text, hasPhoto }) => ({
        at: sentAt,
        by: writers[author],
        phrase: phrase && translator("en")(`thread.phrases.${phrase}`),
        text: quote(writers[author], text),
        has_photo: hasPhoto,
      })),
      takes_messages: isOpen,
      console_url: consoleUrl(context, bookingFilePath(reference)),
    };
  },
});

export const addDraftMessage = defineDraftTool(writeToThread, {
  name: "draft_message",
  title: "Draft a message",
  description: "Proposes a message from support in the thread of a booking that has a case.",
  hints: { message: "Plain text. Guest and owner both read it, as written, and are mailed." },
});
