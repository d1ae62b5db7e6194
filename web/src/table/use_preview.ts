// Asks the server what a write would do, while its form is being filled in.
import { useEffect, useRef, useState } from "preact/hooks";

import { post, Refusal } from "../api/client";
import type { Change } from "../api/types";

export interface Preview {
  /** The latest that was worked out, even if the form has moved on since. */
  change?: Change;
  /** The rest is about the form as it stands now. */
  status: "idle" | "working" | "ready" | "refused" | "unreachable";
  refusal?: Refusal;
}

/** Long enough to gather a burst of typing. */
const SETTLE = 120;
const PATIENCE = 5000;
const PAUSE_AFTER_FAILURE = 2000;
const SERVER_ERROR = 500;

/** With no body nothing is asked. `head` is the branch's, so that news is taken into account. */
export function usePreview(route: string, body: object | undefined, head: number): Preview {
  const question = body && JSON.stringify([route, body, head]);
  const [answer, setAnswer] = useState<Preview & { question?: string }>({ status: "idle" });
  const asked = useRef(0);

  useEffect(() => {
    if (!question) return undefined;
    const abort = new AbortController();
    const options = { query: { preview: true }, signal: abort.signal, patience: PATIENCE };
    let timer = setTimeout(ask, Date.now() - asked.current < SETTLE * 4 ? SETTLE : 0);

    function ask(): void {
      asked.current = Date.now();
      post<Change>(route, body, options).then((change) => {
        if (!abort.signal.aborted) setAnswer({ question, change, status: "ready" });
      }, fail);
    }

    function fail(thrown: unknown): void {
      if (abort.signal.aborted) return;
      const refusal =
        thrown instanceof Refusal && thrown.status <= SERVER_ERROR ? thrown : undefined;
      const status = refusal ? "refused" : "unreachable";
      setAnswer(({ change }) => ({ question, change, status, refusal }));
      if (!refusal) timer = setTimeout(ask, PAUSE_AFTER_FAILURE);
    }

    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [question]);

  if (!question) return { status: "idle" };
  if (answer.question === question || answer.status === "unreachable") return answer;
  return { change: answer.change, status: "working" };
}
