import { createRoot } from "react-dom/client";
import { connectHost, type HostContext } from "./host";
import { Results } from "./results";
import { Failure, Loading } from "./states";
import { chooseLanguage, translate } from "./texts";
import { ViewContext } from "./view-context";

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
