import { clsx } from "clsx";
import { useLocale, useTranslations } from "next-intl";
import { Disclosure } from "@/components/ui/disclosure";
import type { Message } from "@/lib/bookings/messages/read-messages";
import type { Party } from "@/lib/bookings/tables";
import { formatInstant } from "@/lib/core/format-stay";

interface MessageListProps {
  messages: Message[];
  reader: Party;
  /** A photo's address is this, and its message's id. */
  photoPath: string;
}

const unfolded = 6;

export function MessageList({ messages, ...shared }: MessageListProps) {
  const t = useTranslations("thread");
  const firstUnread = messages.findIndex(({ unreadBy }) => unreadBy.includes(shared.reader));
  const fold = Math.min(Math.max(0, messages.length - unfolded), firstUnread < 0 ? Infinity : firstUnread);
  const bubbles = messages.map((message) => <Bubble key={message.id} message={message} {...shared} />);
  return (
    <>
      {fold > 0 && <Disclosure title={t("earlier", { count: fold })}>{bubbles.slice(0, fold)}</Disclosure>}
      <div role="log" aria-label={t("title")} className="space-y-3 empty:m-0">
        {bubbles.slice(fold)}
      </div>
    </>
  );
}

function Bubble({ message, reader, photoPath }: Omit<MessageListProps, "messages"> & { message: Message }) {
  const t = useTranslations("thread");
  const { id, author, phrase, text, hasPhoto, sentAt } = message;
  const isOwn = author === reader;
  const photo = `${photoPath}/${id}`;
  return (
    <div className={clsx("flex flex-col gap-1", isOwn ? "items-end pl-8" : "items-start pr-8")}>
      <p className="px-1 text-xs text-muted">
        <span className="font-semibold">{t(`authors.${isOwn && author !== "staff" ? "you" : author}`)}</span>{" "}
        · <time dateTime={sentAt.toISOString()}>{formatInstant(sentAt, useLocale())}</time>
      </p>
      {(phrase || text) && (
        <p
          className={clsx(
            "max-w-full whitespace-pre-line rounded-2xl px-3.5 py-2 wrap-anywhere",
            isOwn ? "rounded-tr-md bg-accent-soft" : "rounded-tl-md bg-sunken",
          )}
        >
          {[phrase && t(`phrases.${phrase}`), text].filter(Boolean).join("\n")}
        </p>
      )}
      {hasPhoto && (
        <a href={photo} target="_blank" rel="noopener" className="rounded-2xl">
          <img
            src={photo}
            alt={t("photo.alt")}
            loading="lazy"
            className="h-44 w-56 max-w-full rounded-2xl bg-sunken object-cover"
          />
        </a>
      )}
    </div>
  );
}
