// The ways in which a request can fail.
import type { Problem } from "./types";

/** The server or the engine answered with an error status. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly problem: Partial<Problem>,
  ) {
    super(problem.detail ?? problem.title ?? `The server answered with status ${status}.`);
  }

  /** The server has too many heavy reads waiting. Nothing was done, and it will pass. */
  get busy(): boolean {
    return this.problem.type === "urn:adjutant:problem:server-busy";
  }
}

/** No answer came, so the request may or may not have been carried out. */
export class Unreachable extends Error {
  constructor() {
    super("The server cannot be reached. Check the Wi-Fi.");
  }
}

/** The engine could not be loaded, or has stopped and lost the games that it held. */
export class EngineUnavailable extends Error {
  constructor(cause: string) {
    super(`The rules cannot be run on this device just now: ${cause}.`);
  }
}

export async function refusalOf(response: Response): Promise<Refusal> {
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  return new Refusal(response.status, problem);
}
