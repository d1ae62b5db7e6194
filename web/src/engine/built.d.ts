// What the build gives the worker: see scripts/engine.js.
declare module "engine:module" {
  export default function createModule(options: {
    wasmBinary: ArrayBuffer;
  }): Promise<import("./instance").Module>;
}

declare module "engine:wasm" {
  const gzipped: Uint8Array;
  export default gzipped;
}
