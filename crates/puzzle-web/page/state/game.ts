// The puzzles in play, and the progress in them.

import { batch, computed, signal } from "@preact/signals";
import { type Collection, merge_progress, parse, progress_condition } from "../wasm";
import type { Command, Scene, Subject, View } from "../wasm";
import { type Condition, Slot } from "./storage";

const SAVE_DELAY_MS = 300;

export const progress = new Slot("progress", "progress", (text) => progress_condition(text) as Condition);

/** Some puzzles, and where they came from. */
export interface Table {
  source: string;
  name: string;
  collection: Collection;
}

// These are set before the page is first drawn.
export const table = signal<Table>(undefined as never);
export const view = signal<View>(undefined as never);

const place = computed(() => view.value.place);
export const subject = computed(() => parse<Subject>(table.value.collection.subject(place.value)));
export const scene = computed<Scene>(() => subject.value && parse(table.value.collection.scene()));

let saving: number | undefined;

export function save(): void {
  clearTimeout(saving);
  const text = (table.peek() as Table | undefined)?.collection.save(progress.read());
  if (text !== undefined) progress.write(text);
}

export function act(command: Command): View {
  view.value = parse(table.value.collection.act(JSON.stringify(command)));
  clearTimeout(saving);
  if (view.value.is_won) save();
  else saving = window.setTimeout(save, SAVE_DELAY_MS);
  return view.value;
}

/** Puts other puzzles in play, where they were left. */
export function lay(next: Table): void {
  const old = table.peek() as Table | undefined;
  save();
  next.collection.restore(progress.read());
  batch(() => {
    table.value = next;
    act({ kind: "look" });
  });
  old?.collection.free();
}

export function importProgress(text: string): void {
  save();
  progress.write(merge_progress(progress.read(), text));
  table.value.collection.restore(progress.read());
  act({ kind: "look" });
}

export const undo = (): View => act({ kind: "seek", step: Math.max(view.value.route.length - 1, 0) });
export const redo = (): View => act({ kind: "seek", step: view.value.route.length + 1 });
export const restart = (): View => act({ kind: "seek", step: 0 });

export function turn(by: number): void {
  const place = view.value.place + by;
  if (place >= 0 && place < view.value.count) act({ kind: "go_to", place });
}

addEventListener("pagehide", save);
document.addEventListener("visibilitychange", save);
