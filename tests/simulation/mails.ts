import { createTransport } from "nodemailer";
import { groupedBy } from "./charges";

const composer = createTransport({ streamTransport: true, buffer: true });

/**
 * Keeps only what the audit reads of each mail, since a long run sends a gigabyte of them. What another process
 * sends arrives in `overSmtp`.
 */
export function slimInbox(clock, overSmtp) {
  const mails = [];
  return {
    async receive(mail) {
      const { to, text, attachments = [] } = mail;
      await composer.sendMail(mail);
      mails.push({
        to: to.address,
        text,
        receivedAt: clock.now().toISOString(),
        attachments: attachments.map(({ filename }) => ({ filename })),
      });
    },
    mails: () => [...mails.toReversed(), ...overSmtp.mails()],
  };
}

/** Gives the mails to an address that name a booking's reference. */
export function mailsAbout(mails) {
  const mentions = mails.flatMap((mail) =>
    [...new Set(mail.text.match(/\b[A-Z\d]{8}\b/g))].map((word) => ({ key: `${mail.to} ${word}`, mail })),
  );
  const mentionsOf = groupedBy(mentions, ({ key }) => key);
  return (address, reference) => mentionsOf(`${address} ${reference}`).map(({ mail }) => mail);
}
