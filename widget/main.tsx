import { CircleAlert } from "lucide-react";
import { createRoot } from "react-dom/client";
import { pagePath } from "@/lib/core/links";
import type { HostState } from "./host";
import { connectHost, type HostContext } from "./host";
import { Results } from "./results";
import { chooseLanguage, HostLink, translate, useView, ViewContext } from "./view";

const page = document.documentElement;
const root = createRoot(document.body.appendChild(document.createElement("main")));

function adoptLook({ theme, styles }: HostContext) {
  page.dataset.theme = theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    page.style.setProperty(name, value ?? null);
  }
}

const actions = connectHost((state) => {
  const { result, failure, input, searching, capabilities } = state;
  const language = chooseLanguage(state);
  page.lang = language;
  adoptLook(state.context);
  root.render(
    <ViewContext value={{ ...actions, capabilities, language, t: translate(language) }}>
      {result && <Results result={result} searching={searching} />}
      {failure && <Failure {...failure} input={input} />}
      {!result && !failure && <Loading />}
    </ViewContext>,
  );
});

/** As tall as a row of cards, so that the conversation does not jump when they arrive. */
function Loading() {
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
function Failure({ sentence, isLost, input }: HostState["failure"] & Pick<HostState, "input">) {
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
