import { getTranslations } from "next-intl/server";
import { CallLink } from "@/components/thread/call-link";
import { Composer } from "@/components/thread/composer";
import { MessageList } from "@/components/thread/message-list";
import { WatchThread } from "@/components/thread/watch-thread";
import { Section } from "@/components/ui/page";
import { appContext } from "@/lib/app-context";
import { accessBy } from "@/lib/bookings/messages/thread-access";
import { viewThread } from "@/lib/bookings/messages/view-thread";
import { currentActor } from "@/lib/web/session";
import { sendMessageAction } from "./actions";

interface BookingThreadProps {
  /** The driver's pass, or for the owner the booking's id. */
  thread: string;
  /** On a page about a problem, which shows the phone numbers itself. */
  isForCase?: boolean;
}

/** None of it enters the pass's offline copy, which would outlive the time in which a number is shown. */
export async function BookingThread({ thread, isForCase }: BookingThreadProps) {
  const t = await getTranslations("thread");
  const view = await viewThread(appContext(), accessBy(thread, await currentActor()));
  const { side, messages, isOpen, phone, phrases, version } = view;
  if (!isOpen && messages.length === 0) return null;
  return (
    <Section
      id="messages"
      title={t(isForCase ? "addToCase" : "title")}
      data-online-only
      className="scroll-mt-4 rounded-3xl border border-line bg-surface p-4 sm:p-7 print:hidden"
    >
      <p className="text-sm text-muted">{t(isForCase ? "aboutCase" : "about", { side })}</p>
      {phone && !isForCase && <CallLink label={t("call", { side })} phone={phone} />}
      <MessageList messages={messages} reader={side} photoPath={`/api/threads/${thread}/photos`} />
      {isOpen ? (
        <>
          <Composer
            thread={thread}
            sendKey={messages.findLast(({ author }) => author === side)?.id ?? "first"}
            phrases={isForCase ? [] : phrases}
            action={sendMessageAction}
          />
          <WatchThread path={`/api/threads/${thread}`} version={version} />
        </>
      ) : (
        <p className="text-sm font-medium">{t("closed")}</p>
      )}
    </Section>
  );
}
