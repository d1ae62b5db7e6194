// The engine's WebAssembly, behind one function. engine/browser/exports.cpp is its other side.

export interface EngineRequest {
  method: string;
  /** A path and a query. */
  target: string;
  headers: [string, string][];
  body: Uint8Array;
}

export interface EngineReply {
  status: number;
  headers: [string, string][];
  body: Uint8Array;
}

/** "ready" comes first, then one reply to each request in turn. A failure is the last. */
export type WorkerMessage = "ready" | EngineReply | { failure: string };

/** What Emscripten makes of the engine. */
export interface Module {
  HEAPU8: Uint8Array;
  _engine_message(size: number): number;
  _engine_answer(): number;
}

const LINE_END = 10;

export function answer(module: Module, { body, ...head }: EngineRequest): EngineReply {
  const line = new TextEncoder().encode(`${JSON.stringify(head)}\n`);
  const request = module._engine_message(line.length + body.length);
  module.HEAPU8.set(line, request);
  module.HEAPU8.set(body, request + line.length);

  const size = module._engine_answer();
  const start = module._engine_message(size);
  const reply = module.HEAPU8.subarray(start, start + size);
  const end = reply.indexOf(LINE_END);
  const replyHead = JSON.parse(new TextDecoder().decode(reply.subarray(0, end))) as EngineReply;
  return { ...replyHead, body: reply.slice(end + 1) };
}
