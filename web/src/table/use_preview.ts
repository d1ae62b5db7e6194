// Asks what a write would do, while its form is being filled in.
import { useEffect, useRef, useState } from "preact/hooks";

import { asError, type Query, Refusal } from "../api/client";
import type { Change } from "../api/types";
import type { GameScreenProps } from "../app/game_screen";

export interface Preview {
  /** The latest that was worked out, even if the form has moved on since. */
  change?: Change;
  /** This and `refusal` describe the form as it is now. */
  status: "idle" | "working" | "ready" | "refused" | "failed";
  refusal?: Refusal;
  /** Why it failed: no answer, or a fault in whatever was asked. It is being asked again. */
  failure?: Error;
}

/** Long enough to spare the server a burst of typing. */
const DEBOUNCE = 120;
const TIMEOUT = 5000;
const RETRY_DELAY = 2000;
const SERVER_ERROR = 500;

/** `route` is under the branch. With no body nothing is asked. A new head asks again. */
export function usePreview(
  screen: GameScreenProps,
  route: string,
  body: object | undefined,
  query?: Query,
): Preview {
  const question = body && JSON.stringify([route, body, query, screen.head, screen.local]);
  const [answer, setAnswer] = useState<Preview & { question?: string }>({ status: "idle" });
  const asked = useRef(0);

  useEffect(() => {
    if (!question) return undefined;
    const abort = new AbortController();
    const options = { query: { ...query, preview: true }, signal: abort.signal, timeout: TIMEOUT };
    const typing = !screen.local && Date.now() - asked.current < DEBOUNCE * 4;
    let timer = setTimeout(ask, typing ? DEBOUNCE : 0);

    function ask(): void {
      asked.current = Date.now();
      screen.write(route, body, options).then((change) => {
        if (!abort.signal.aborted) setAnswer({ question, change, status: "ready" });
      }, fail);
    }

    function fail(thrown: unknown): void {
      if (abort.signal.aborted) return;
      if (thrown instanceof Refusal && thrown.status < SERVER_ERROR) {
        setAnswer(({ change }) => ({ question, change, status: "refused", refusal: thrown }));
        return;
      }
      setAnswer(({ change }) => ({ question, change, status: "failed", failure: asError(thrown) }));
      timer = setTimeout(ask, RETRY_DELAY);
    }

    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [question]);

  if (!question) return { status: "idle" };
  if (answer.question === question || (answer.status === "failed" && !screen.local)) return answer;
  return { change: answer.change, status: "working" };
}
