// What the page has to tell the visitor, until that is dismissed.

import { signal } from "@preact/signals";
import type { Notice } from "../wasm";

export interface Message {
  text: string;
  details?: Notice[];
  isError?: boolean;
  /** Whether it is still true once another puzzle is opened. */
  isLasting?: boolean;
}

const MAX_SHOWN = 3;
const PASSING_MS = 4000;

export const messages = signal<Message[]>([]);

export function dismiss(message: Message): void {
  messages.value = messages.value.filter((other) => other !== message);
}

export function dismissOutdated(): void {
  messages.value = messages.peek().filter(({ isLasting }) => isLasting);
}

/** Good news goes away by itself. */
export function tell(message: Message): void {
  messages.value = [...messages.peek().filter(({ text }) => text !== message.text), message].slice(-MAX_SHOWN);
  if (!message.isError && !message.details) setTimeout(() => dismiss(message), PASSING_MS);
}

/** Does something that the Rust side may refuse, and tells of a refusal after the words `failure`. */
export function attempt<T>(failure: string, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    tell({ text: `${failure}: ${error instanceof Error ? error.message : String(error)}.`, isError: true });
    return undefined;
  }
}
