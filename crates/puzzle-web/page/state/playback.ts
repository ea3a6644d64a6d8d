// Playing the line at hand on, a step at a time.

import { effect, signal } from "@preact/signals";
import { redo, view } from "./game";

/** A step takes the longer time, unless the whole line would then take more than `LINE_MS`. */
const [MIN_STEP_MS, MAX_STEP_MS] = [40, 190];
const LINE_MS = 20_000;

export const isPlaying = signal(false);

/** The view that playback last saw. Any other means that the visitor has taken over. */
let expected: unknown;

export function playOn(): void {
  expected = view.value;
  isPlaying.value = true;
}

effect(() => {
  if (!isPlaying.value) return;
  const stepMs = Math.max(MIN_STEP_MS, Math.min(LINE_MS / view.peek().undone.length, MAX_STEP_MS));
  const timer = setInterval(() => {
    if (view.value === expected && view.value.undone) expected = redo();
    else isPlaying.value = false;
  }, stepMs);
  return () => clearInterval(timer);
});
