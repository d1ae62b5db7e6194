// What every form of the app does to begin.
import "../styles/tokens.css";
import "../styles/base.css";
import "../ui/ui.css";
import "../battle/battle.css";
import "./app.css";

import { type JSX, render } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";

import { startIgnoringSecondTaps } from "../ui/second_tap";
import { Failed } from "../ui/states";
import { useRoute } from "./router";
import { startTheme } from "./theme";

function Shell({ app }: { app: JSX.Element }): JSX.Element {
  const route = useRoute();
  const [error, retry] = useErrorBoundary() as [Error | undefined, () => void];

  const place = [...route.segments, route.query.get("step")].join("/");
  useEffect(() => {
    scrollTo(0, 0);
  }, [place]);

  return error ? <Failed error={error} retry={retry} /> : app;
}

export function start(app: JSX.Element): void {
  startTheme();
  startIgnoringSecondTaps();
  render(<Shell app={app} />, document.getElementById("app") ?? document.body);
}
