// Runs one search at a time, in slices, between which it can hear a new order.

import { compose, Engine, initSync } from "../../generated/puzzle_web";
import type { Finding } from "../wasm/types";
import type { Order, Reply } from "./protocol";

const SLICE_MS = 40;
/** The heap never shrinks, so past this a worker asks to be replaced. */
const MAX_IDLE_HEAP = 200e6;

let engine: Engine;
let heap: WebAssembly.Memory;
let current = 0;

const reply = (message: Reply): void => postMessage(message);
const finish = (message: Reply): void => reply({ ...message, isFit: heap.buffer.byteLength < MAX_IDLE_HEAP });

// Unlike a timer, a message is never delayed.
const pause = new MessageChannel();
pause.port1.onmessage = ({ data: id }: MessageEvent<number>) => {
  if (id === current) guarded(id, () => runSlice(id));
};

function runSlice(id: number): void {
  const finding = JSON.parse(engine.run(SLICE_MS)) as Finding;
  if (finding.is_done) return finish({ id, finding });
  reply({ id, finding });
  pause.port2.postMessage(id);
}

function obey({ id, job, memory }: Order): void {
  reply({ id });
  engine.stop();
  if (!job) return finish({ id });
  if ("compose" in job) return finish({ id, sketch: compose(job.compose.game, job.compose.tier, job.compose.seed) });
  engine.ask(JSON.stringify({ ...job.question, memory }));
  runSlice(id);
}

/** The engine refuses with a string. Anything else is a trap, after which it cannot be trusted. */
function guarded(id: number, work: () => void): void {
  try {
    work();
  } catch (error) {
    if (typeof error === "string") finish({ id, error });
    else reply({ id, error: "it failed, or ran out of memory", isFit: false });
  }
}

onmessage = ({ data }: MessageEvent<Order | WebAssembly.Module>) => {
  if ("id" in data) {
    current = data.id;
    guarded(data.id, () => obey(data));
  } else {
    heap = initSync({ module: data }).memory;
    engine = new Engine();
  }
};
