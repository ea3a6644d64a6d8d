// What the page and a worker say to each other. Each order has a number, which its replies repeat.

import type { Finding, Game, Question, Tier } from "../wasm/types";

export type Job = { question: Question } | { compose: { game: Game; tier: Tier; seed: number } };

/** An order with no job just stops the last. */
export interface Order {
  id: number;
  job?: Job;
  /** The bytes that a search may use. */
  memory: number;
}

export interface Reply {
  id: number;
  finding?: Finding;
  sketch?: string;
  error?: string;
  /** It is set in the last reply to an order: whether the worker is still fit for another. */
  isFit?: boolean;
}
