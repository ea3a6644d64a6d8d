// Playing the line at hand on, a step at a time.

import { effect, signal } from "@preact/signals";
import { redo, view } from "./game";

const STEP_MS = 170;

export const isPlaying = signal(false);

/** The view that playback last saw. Any other means that the visitor has taken over. */
let expected: unknown;

export function playOn(): void {
  expected = view.value;
  isPlaying.value = true;
}

effect(() => {
  if (!isPlaying.value) return;
  const timer = setInterval(() => {
    if (view.value === expected && view.value.undone) expected = redo();
    else isPlaying.value = false;
  }, STEP_MS);
  return () => clearInterval(timer);
});
