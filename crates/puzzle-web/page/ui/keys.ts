// Keys that work wherever the focus is, unless it is on something that has a use for them.

import { useLayoutEffect } from "preact/hooks";
import { dialog } from "../state/settings";
import type { Direction } from "../wasm/types";

export const ARROWS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export function isTyping({ target }: Event): boolean {
  return target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=range])");
}

/** `handle` says whether it had a use for the key. A letter is in lower case, and Ctrl+Z and Ctrl+Y come as plain letters. */
export function useKeys(handle: (key: string, event: KeyboardEvent) => boolean): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      const isChord = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y");
      const isTaken = key in ARROWS && event.target instanceof Element && event.target.matches("select, [type=range]");
      if (!dialog.value && !event.defaultPrevented && !isChord && !isTaken && !isTyping(event) && handle(key, event))
        event.preventDefault();
    };
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}
