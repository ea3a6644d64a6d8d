// Which part of the page is shown, and how.

import { computed, effect, signal } from "@preact/signals";
import { Fields } from "./storage";

export type Screen = "play" | "analyze" | "design" | "teach";

/** `source` is where the puzzles in play came from, and `draft` is the game that the editor shows. */
export const settings = new Fields<{ theme: string; source: string; draft: string }>("settings", "settings");

export const screen = signal<Screen>("play");
export const dialog = signal<"levels" | "open" | "share" | "help" | undefined>(undefined);

function media(query: string): { readonly value: boolean } {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

export const reducesMotion = media("(prefers-reduced-motion: reduce)");
export const isTouch = media("(pointer: coarse)");
const prefersDark = media("(prefers-color-scheme: dark)");
const theme = signal(settings.read().theme);
export const isDark = computed(() => (theme.value ? theme.value === "dark" : prefersDark.value));

effect(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
});

export function toggleTheme(): void {
  theme.value = isDark.value ? "light" : "dark";
  settings.update({ theme: theme.value });
}
