import { mailTransport } from "@/lib/platform/mail/mailer";
import { type DoctorContext, type Finding, fault, ok, reasonOf } from "./finding";

const oftenBlockedPorts = [25, 465, 587];

/** Signs in, and sends nothing. */
export async function checkMail({ settings: { SMTP_URL } }: DoctorContext): Promise<Finding[]> {
  if (!SMTP_URL) return [];
  return mailTransport(SMTP_URL)
    .verify()
    .then(
      () => [ok("The mail server takes our connection.")],
      (error) => [fault(reasonOf(error), mailFix(error, new URL(SMTP_URL)))],
    );
}

export function mailFix({ code, message }: NodeJS.ErrnoException, url: URL): string {
  const port = Number(url.port) || (url.protocol === "smtps:" ? 465 : 587);
  if (code === "EAUTH") return "Check the user and the password in SMTP_URL, and percent-encode both.";
  if (code === "EDNS") return "Check the host's name in SMTP_URL.";
  if (/wrong version number/i.test(message)) return `Port ${port} does not start with TLS. Write smtp://.`;
  if (/greeting/i.test(message))
    return `The server takes the connection and says nothing. If port ${port} starts with TLS, write smtps://.`;
  if (/certificate/i.test(message)) return "Give the host in SMTP_URL the name that its certificate has.";
  return oftenBlockedPorts.includes(port)
    ? `Port ${port} cannot be reached. Hosts such as DigitalOcean block ports 25, 465 and 587: use smtp:// with your mail provider's port 2525 or 2587.`
    : `Port ${port} cannot be reached. Check the host and the port in SMTP_URL, and any firewall.`;
}
