import { CircleAlert } from "lucide-react";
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

export function Failure({ sentence }: { sentence?: string }) {
  const { t } = useView();
  return (
    <div className="notice failure" role="alert">
      <CircleAlert />
      <h1>{t("failedTitle")}</h1>
      <p>{sentence ?? t("failedAdvice")}</p>
    </div>
  );
}
