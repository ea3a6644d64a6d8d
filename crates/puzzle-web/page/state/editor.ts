// The drafts, one of a level and one of a stage, and what the engine says of the one that is shown.

import { computed, effect, signal } from "@preact/signals";
import { Runner } from "../engine/runner";
import { blank_sketch, edit_sketch, parse, view_sketch } from "../wasm";
import type { Edit, Finding, SketchView, Tier } from "../wasm";
import { tell } from "./messages";
import { screen, settings } from "./settings";
import { type Condition, Slot } from "./storage";

export type DraftGame = "sokoban" | "bloxorz";

const MAX_UNDO = 200;
const SECONDS = 10;
const SETTLE_MS = 150;

function condition(sketch: string): Condition {
  try {
    view_sketch(sketch);
    return "sound";
  } catch (error) {
    return String(error).includes("later release") ? "newer" : "damaged";
  }
}

/** A sketch, with those before it and those that were undone. */
class Draft {
  private readonly slot: Slot;
  readonly history;

  constructor(game: DraftGame) {
    this.slot = new Slot(`draft.${game}`, "draft", condition);
    this.history = signal({ sketches: [this.slot.read() || blank_sketch(game)], place: 0 });
  }

  get sketch(): string {
    const { sketches, place } = this.history.value;
    return sketches[place] ?? "";
  }

  /** If it `amends` the last change, the two are undone together. It says whether the sketch is another. */
  replace(sketch: string, amends = false): boolean {
    if (sketch === this.sketch) return false;
    const { sketches, place } = this.history.value;
    const kept = sketches.slice(0, amends ? place : place + 1).slice(-MAX_UNDO);
    this.history.value = { sketches: [...kept, sketch], place: kept.length };
    this.slot.write(sketch);
    return true;
  }

  canGo(by: number): boolean {
    return this.history.value.sketches[this.history.value.place + by] !== undefined;
  }

  go(by: number): void {
    if (!this.canGo(by)) return;
    this.history.value = { ...this.history.value, place: this.history.value.place + by };
    this.slot.write(this.sketch);
  }
}

const drafts = { sokoban: new Draft("sokoban"), bloxorz: new Draft("bloxorz") };

export const draftGame = signal<DraftGame>(settings.read().draft === "bloxorz" ? "bloxorz" : "sokoban");
export const draft = computed(() => drafts[draftGame.value]);
export const sketchView = computed(() => parse<SketchView>(view_sketch(draft.value.sketch)));

export function chooseGame(game: DraftGame): void {
  draftGame.value = game;
  settings.update({ draft: game });
}

export function edit(change: Edit, amends = false): boolean {
  return draft.value.replace(edit_sketch(draft.value.sketch, JSON.stringify(change)), amends);
}

/** Puts a sketch in the editor. Undo brings back the draft that was there. */
export function startFrom(sketch: string): void {
  chooseGame(parse<SketchView>(view_sketch(sketch)).game as DraftGame);
  draft.value.replace(sketch);
  screen.value = "design";
}

const [composer, assessor] = [new Runner(), new Runner()];

export const isComposing = signal(false);

export function compose(tier: Tier): void {
  const game = draftGame.value;
  isComposing.value = true;
  composer.start({ compose: { game, tier, seed: Math.floor(Math.random() * 2 ** 32) } }, ({ sketch, error }) => {
    isComposing.value = false;
    if (sketch) drafts[game].replace(sketch);
    else tell({ text: `Nothing was generated: ${error}.`, isError: true });
  });
}

export function stopComposing(): void {
  composer.stop();
  isComposing.value = false;
}

export interface Assessment {
  board: string;
  finding?: Finding;
  difficulty?: string | null;
  error?: string;
}

const board = computed(() => sketchView.value.puzzle?.[0]);
const latest = signal<Assessment | undefined>(undefined);
export const assessment = computed(() => (latest.value?.board === board.value ? latest.value : undefined));

function assess(board: string): void {
  const question = { game: draftGame.value, board, played: "", seconds: SECONDS };
  assessor.start({ question: { kind: "analyze", ...question } }, ({ finding, error }, isLast) => {
    latest.value = { board, finding, error };
    if (!isLast || !finding?.route) return;
    assessor.start({ question: { kind: "rate", ...question } }, (rating) => {
      latest.value = { board, finding, difficulty: rating.finding?.difficulty ?? null };
    });
  });
}

effect(() => {
  const wanted = screen.value === "design" ? board.value : undefined;
  if (wanted === undefined) return;
  const timer = setTimeout(() => assess(wanted), SETTLE_MS);
  return () => {
    clearTimeout(timer);
    assessor.stop();
  };
});
