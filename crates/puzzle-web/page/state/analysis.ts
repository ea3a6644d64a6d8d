// The engine's results for the positions in play. Each is kept under its own position, so none is shown for another.

import { computed, effect, signal } from "@preact/signals";
import { Runner } from "../engine/runner";
import type { Finding, Goal, Question } from "../wasm";
import { act, subject, view } from "./game";
import { tell } from "./messages";
import { isPlaying } from "./playback";
import { screen } from "./settings";

const FIRST_SECONDS = 5;
const DEEPER = 4;
const HINT_SECONDS = 60;
const SHORTEN_SECONDS = 30;
/** A visitor who is moving on needs no search of each position on the way. */
const SETTLE_MS = 100;
const MAX_RESULTS = 300;

export interface Result {
  finding?: Finding;
  seconds: number;
  /** A search that was `left` for another position starts again when the visitor comes back. */
  state: "running" | "ended" | "left";
}

/** A search starts from nothing, so the route of the one before stands until it is beaten. */
function merged(old: Finding | undefined, found: Finding): Finding {
  const [mine, theirs] = [found.rank, old?.rank];
  const isBeaten = theirs && (!mine || (theirs[0] - mine[0] || theirs[1] - mine[1]) < 0);
  const keepsOld = old && !found.is_optimal && !found.is_lost && (isBeaten || old.is_optimal || old.is_lost);
  return keepsOld ? { ...old, states: found.states } : found;
}

/** Searches of one kind, one at a time, with the result of each. */
class Inquiry {
  private readonly runner = new Runner();
  private readonly results = signal(new Map<string, Result>());
  private running?: string;

  result(key: string): Result | undefined {
    return this.results.value.get(key);
  }

  ask(key: string, question: Question, onEnd?: (finding: Finding) => void): void {
    this.stop("left");
    this.running = key;
    this.note(key, { seconds: question.seconds, state: "running" });
    this.runner.start({ question }, ({ finding, error }, isLast) => {
      if (finding) this.note(key, { finding: merged(this.results.peek().get(key)?.finding, finding) });
      if (error) tell({ text: `The engine stopped, as ${error}. You can ask it again.`, isError: true });
      if (isLast) this.stop("ended");
      if (isLast && finding) onEnd?.(finding);
    });
  }

  stop(state: "ended" | "left"): void {
    this.runner.stop();
    if (this.running !== undefined) this.note(this.running, { state });
    this.running = undefined;
  }

  private note(key: string, change: Partial<Result>): void {
    const others = [...this.results.peek()].filter(([other]) => other !== key).slice(-MAX_RESULTS);
    const result: Result = { seconds: 0, state: "running", ...this.results.peek().get(key), ...change };
    this.results.value = new Map([...others, [key, result]]);
  }
}

export const isEngineOn = signal(false);
export const goal = signal<Goal>("pushes-moves");

const puzzleKey = computed(() => `${goal.value} ${subject.value.board} ${subject.value.before}`);
const positionKey = computed(() => `${puzzleKey.value} ${view.value.route}`);
const [analyses, hints, shortenings] = [new Inquiry(), new Inquiry(), new Inquiry()];

function about(route: string, seconds: number): Omit<Question, "kind"> {
  const { game, board, before } = subject.peek();
  return { game, board, played: before + route, goal: goal.peek(), seconds };
}

export const analysis = computed(() => analyses.result(positionKey.value));

function analyze(seconds: number): void {
  analyses.ask(positionKey.peek(), { kind: "analyze", ...about(view.peek().route, seconds) });
}

export const goDeeper = (): void => analyze(DEEPER * (analysis.value?.seconds ?? FIRST_SECONDS));
export const stopAnalysis = (): void => analyses.stop("ended");

/** The position that a hint is wanted for, and the whole route of the last hint, which serves while it is followed. */
const hinted = signal<string | undefined>(undefined);
let advised = { puzzle: "", route: "" };

/** The route is empty if the game is lost, or if nothing was found. */
export const hint = computed(() => {
  if (hinted.value !== positionKey.value) return undefined;
  const { route } = view.value;
  const result = hints.result(positionKey.value);
  if (result?.finding?.route && result.state === "ended")
    advised = { puzzle: puzzleKey.value, route: route + result.finding.route };
  return {
    route: advice(),
    isLost: result?.finding?.is_lost ?? false,
    isRunning: !advice() && result?.state === "running",
  };
});

function advice(): string {
  const { route } = view.peek();
  return advised.puzzle === puzzleKey.peek() && advised.route.startsWith(route)
    ? advised.route.slice(route.length)
    : "";
}

export function askForHint(): void {
  const [{ route, is_won }, known] = [view.value, analysis.value?.finding?.route];
  if (is_won) return;
  if (known) advised = { puzzle: puzzleKey.value, route: route + known };
  if (!advice()) hints.ask(positionKey.value, { kind: "hint", ...about(route, HINT_SECONDS) });
  hinted.value = positionKey.value;
}

/** The step of the visitor's own that lost the game, from 1. It is 0 or less if there is none. */
export const mistakeIn = (finding?: Finding): number => (finding?.lost_at?.[0] ?? 0) - subject.value.before.length;

/** Goes to the last position before the step that lost the game. */
export function goToMistake(): void {
  const go = (finding: Finding): void => {
    const step = mistakeIn(finding);
    if (step > 0) act({ kind: "seek", step: step - 1 });
    else tell({ text: finding.is_lost ? "There was no solution from the start." : "No step is known to have lost." });
  };
  const known = analysis.value?.finding;
  if (known?.is_done && known.is_lost) go(known);
  else hints.ask(positionKey.value, { kind: "analyze", ...about(view.value.route, FIRST_SECONDS) }, go);
}

const winKey = computed(() => `${puzzleKey.value} ${view.value.win?.[0]}`);
export const shortening = computed(() => shortenings.result(winKey.value));
export const stopShortening = (): void => shortenings.stop("ended");

export function shorten(route: string): void {
  shortenings.ask(winKey.value, { kind: "improve", route, ...about("", SHORTEN_SECONDS) });
}

/** Keeps the engine on the position at hand, and off all others. */
export function watchPositions(): void {
  const isWanted = computed(
    () => isEngineOn.value && screen.value === "analyze" && !isPlaying.value && !view.value.is_won,
  );
  effect(() => {
    if (!positionKey.value || !isWanted.value) return;
    const known = analysis.peek();
    const timer = setTimeout(() => known?.state !== "ended" && analyze(known?.seconds ?? FIRST_SECONDS), SETTLE_MS);
    return () => {
      clearTimeout(timer);
      analyses.stop("left");
    };
  });
  positionKey.subscribe(() => {
    hints.stop("left");
    hinted.value = undefined;
  });
  puzzleKey.subscribe(() => shortenings.stop("left"));
}
