// A worker as the page sees it: it has one job at a time, and only that job's replies are passed on.

import { compiled } from "../wasm";
import type { Job, Reply } from "./protocol";

/** A worker that has not taken a new order after this long is in work that cannot pause, and is replaced. */
const PATIENCE_MS = 120;

/** The heap may reach twice this. Only some browsers tell the machine's gigabytes. */
const MEMORY = 100e6 * Math.min((navigator as { deviceMemory?: number }).deviceMemory ?? 4, 8);

export type Listener = (reply: Reply, isLast: boolean) => void;

export class Runner {
  private worker?: Worker;
  private latest = 0;
  private task?: { job: Job; listener: Listener };
  /** The order that the worker is known to be at. */
  private running?: number;
  private watchdog?: number;

  /** Drops any job, and starts another. */
  start(job: Job, listener: Listener): void {
    this.task = { job, listener };
    this.send();
  }

  /** Nothing more is heard of the job from this moment. */
  stop(): void {
    if (!this.task) return;
    this.task = undefined;
    this.send();
  }

  private send(): void {
    this.latest += 1;
    if (this.task) this.worker ??= this.hire();
    this.worker?.postMessage({ id: this.latest, job: this.task?.job, memory: MEMORY });
    this.watch();
  }

  private hire(): Worker {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => this.hear(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.hear({ id: this.latest, error: "its worker failed", isFit: false });
    };
    worker.postMessage(compiled);
    return worker;
  }

  private hear(reply: Reply): void {
    const isLast = reply.isFit !== undefined;
    const task = reply.id === this.latest ? this.task : undefined;
    this.running = isLast ? undefined : reply.id;
    if (task && isLast) this.task = undefined;
    if (reply.isFit === false) this.replace();
    this.watch();
    if (reply.finding ?? isLast) task?.listener(reply, isLast);
  }

  private watch(): void {
    if (this.running !== undefined && this.running !== this.latest) {
      this.watchdog ??= window.setTimeout(() => this.replace(), PATIENCE_MS);
    } else {
      clearTimeout(this.watchdog);
      this.watchdog = undefined;
    }
  }

  private replace(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = this.running = undefined;
    this.send();
  }
}
