import { CircleAlert } from "lucide-react";
import { pagePath } from "@/lib/core/links";
import type { HostState } from "./host";
import { HostLink } from "./host-link";
import { useView } from "./view-context";

/** As tall as a row of cards, so that the conversation does not jump when they arrive. */
export function Loading() {
  const { t } = useView();
  return (
    <div className="results">
      <header>
        <div role="status">
          <h1>{t("searching")}</h1>
          <p className="stay">{t("searchingDetail")}</p>
        </div>
      </header>
      <div className="cards placeholders">
        {[1, 2, 3, 4].map((key) => (
          <div key={key} className="card">
            <div className="details" />
            <div className="photo" />
          </div>
        ))}
      </div>
    </div>
  );
}

/** Never a dead end: the website takes over her question, as far as it is known. */
export function Failure({ sentence, isLost, input }: HostState["failure"] & Pick<HostState, "input">) {
  const { t, language } = useView();
  const { language: _inPath, ...question } = (input ?? {}) as Record<string, string>;
  const path = question.destination ? pagePath(language, "/search", question) : pagePath(language, "");
  return (
    <div className={isLost ? "notice" : "notice failure"} role={isLost ? "status" : "alert"}>
      <CircleAlert />
      <h1>{t(isLost ? "lostTitle" : "failedTitle")}</h1>
      <p>{sentence ?? t(isLost ? "lostAdvice" : "failedAdvice")}</p>
      <div className="chips">
        <HostLink className="chip" href={document.documentElement.dataset.site + path}>
          {t("searchOnSite")}
        </HostLink>
      </div>
    </div>
  );
}
