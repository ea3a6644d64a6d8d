// The WebAssembly on the page's own thread, which reads, plays and edits. Searches run in workers.

import init from "../../generated/puzzle_web";
import url from "../../generated/puzzle_web_bg.wasm?url";

export * from "../../generated/puzzle_web";
export type * from "./types";

/** It is compiled once, and each worker makes its own instance. Not every host gives the type that streaming needs. */
export const compiled = await WebAssembly.compile(await (await fetch(url)).arrayBuffer());
await init({ module_or_path: compiled });

export const parse = <T>(json: string): T => JSON.parse(json) as T;
