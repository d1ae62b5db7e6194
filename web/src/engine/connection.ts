// One run of the engine's worker, from its download until it fails.
import { EngineUnavailable } from "../api/errors";
import type { EngineReply, EngineRequest, WorkerMessage } from "./instance";

const START_TIMEOUT = 60_000;

interface Waiting {
  resolve: (message: WorkerMessage) => void;
  reject: (error: Error) => void;
}

/** A page that is saved as one file has the script inside it. */
function scriptAddress(): string {
  const embedded = document.getElementById("engine-script")?.textContent;
  if (!embedded) return "engine.js";
  return URL.createObjectURL(new Blob([embedded], { type: "text/javascript" }));
}

export class Connection {
  readonly started: Promise<unknown>;

  private readonly worker = new Worker(scriptAddress());
  private readonly waiting: Waiting[] = [];
  private failure?: Error;

  constructor(private readonly onFailure: () => void) {
    const timer = setTimeout(() => this.fail("it took too long to load"), START_TIMEOUT);
    this.started = this.nextMessage().finally(() => clearTimeout(timer));
    this.worker.onerror = (event) => {
      event.preventDefault();
      this.fail("it could not be loaded");
    };
    this.worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (data !== "ready" && "failure" in data) this.fail(data.failure);
      else this.waiting.shift()?.resolve(data);
    };
  }

  /** Only once it has started. */
  ask(request: EngineRequest): Promise<EngineReply> {
    if (this.failure) return Promise.reject(this.failure);
    this.worker.postMessage(request);
    return this.nextMessage() as Promise<EngineReply>;
  }

  private nextMessage(): Promise<WorkerMessage> {
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private fail(cause: string): void {
    if (this.failure) return;
    this.failure = new EngineUnavailable(cause);
    this.worker.terminate();
    this.onFailure();
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }
}
