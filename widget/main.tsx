import { CircleAlert } from "lucide-react";
import { createRoot } from "react-dom/client";
import { pagePath } from "@/lib/core/links";
import { connectHost, type HostContext, type HostState, isFullScreen } from "./host";
import { Results } from "./results";
import { chooseLanguage, HostLink, textsIn, useView, ViewContext } from "./view";
import "./styles.css";
import "./chips.css";
import "./overview.css";

const page = document.documentElement;
const root = createRoot(document.body.appendChild(document.createElement("main")));

function adoptLook({ theme, styles, displayMode, safeAreaInsets }: HostContext) {
  page.dataset.display = displayMode ?? "inline";
  page.dataset.theme = theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    page.style.setProperty(name, value ?? null);
  }
  for (const [side, pixels] of Object.entries(safeAreaInsets ?? {})) {
    page.style.setProperty(`--covered-${side}`, `${pixels}px`);
  }
}

const actions = connectHost((state) => {
  const { result, failure } = state;
  const language = chooseLanguage(state);
  page.lang = language;
  adoptLook(state.context);
  page.onkeydown = ({ key }) => {
    if (key === "Escape" && isFullScreen(state)) actions.display("inline");
  };
  root.render(
    <ViewContext value={{ ...state, ...actions, ...textsIn(language) }}>
      {result && <Results result={result} />}
      {!result && (failure ? <Failure {...failure} /> : <Loading />)}
    </ViewContext>,
  );
});

/** As tall as the chips and a row of cards, so that the conversation does not jump when they arrive. */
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
function Failure({ kind, sentence }: NonNullable<HostState["failure"]>) {
  const { t, language, input } = useView();
  const isLost = kind === "lost";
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
