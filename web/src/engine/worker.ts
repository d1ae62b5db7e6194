// The worker in which the engine runs. scripts/engine.js bundles it as engine.js.
import createModule from "engine:module";
import packed from "engine:wasm";

import { answer, type EngineRequest, type WorkerMessage } from "./instance";

function tell(message: WorkerMessage): void {
  postMessage(message);
}

async function start(): Promise<void> {
  const unpacked = new Response(packed).body?.pipeThrough(new DecompressionStream("gzip"));
  const module = await createModule({ wasmBinary: await new Response(unpacked).arrayBuffer() });
  addEventListener("message", ({ data }: MessageEvent<EngineRequest>) => {
    try {
      tell(answer(module, data));
    } catch (thrown) {
      tell({ failure: String(thrown) });
    }
  });
  tell("ready");
}

start().catch((thrown: unknown) => tell({ failure: String(thrown) }));
