// Pointers on the board: taps, drags, swipes, and the ways to pan and zoom.

import type { Cell, Direction } from "../wasm/types";
import type { Camera, Point } from "./camera";
import { isSame } from "./pen";

/** The pixels that a pointer must move to be no tap, and to be a swipe. */
const SLOP = 8;
const SWIPE = 24;

export interface Handlers {
  onTap?: (at: Cell) => void;
  onSwipe?: (toward: Direction) => void;
  /** It says whether a drag starts here. If so, each cell that the pointer enters goes to `onDrag`, and the last to `onDrop`. */
  onGrab?: (at: Cell) => boolean;
  onDrag?: (at: Cell) => void;
  onDrop?: (at: Cell) => void;
}

export function listen(canvas: HTMLCanvasElement, camera: Camera, handlers: () => Handlers, redraw: () => void): void {
  const pointers = new Map<number, Point>();
  // A finger grabs only once it moves or lifts, as a second one may be on its way to pinch.
  let gesture: { kind: "press" | "drag" | "stray" | "pan"; start: Point; cell: Cell } | undefined;
  const pointOf = ({ offsetX, offsetY }: MouseEvent): Point => ({ x: offsetX, y: offsetY });

  canvas.onpointerdown = (event) => {
    const start = pointOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, start);
    gesture = { kind: pointers.size > 1 || event.button !== 0 ? "pan" : "press", start, cell: camera.cellAt(start) };
  };

  canvas.onpointermove = (event) => {
    const [old, point] = [pointers.get(event.pointerId), pointOf(event)];
    if (!old || !gesture) return;
    pointers.set(event.pointerId, point);
    if (gesture.kind === "press" && distance(point, gesture.start) > SLOP) {
      const swipes = event.pointerType !== "mouse" && handlers().onSwipe;
      gesture.kind = handlers().onGrab?.(gesture.cell) ? "drag" : swipes ? "stray" : "pan";
    }
    // A fast pointer skips cells, which a stroke must not.
    while (gesture.kind === "drag" && !isSame(gesture.cell, camera.cellAt(point))) {
      gesture.cell = nearer(gesture.cell, camera.cellAt(point));
      handlers().onDrag?.(gesture.cell);
    }
    if (gesture.kind !== "pan") return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) camera.magnify(distance(point, other) / Math.max(distance(old, other), 1), middle(point, other));
    camera.pan({ x: (point.x - old.x) / pointers.size, y: (point.y - old.y) / pointers.size });
    redraw();
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const [ended, point] = [event.type === "pointerup" ? gesture : undefined, pointOf(event)];
    pointers.delete(event.pointerId);
    if (pointers.size === 0) gesture = undefined;
    if (ended?.kind === "press") handlers().onTap?.(ended.cell);
    if (ended?.kind === "drag") handlers().onDrop?.(ended.cell);
    if (ended?.kind === "stray" && distance(point, ended.start) > SWIPE) {
      const [right, down] = [point.x - ended.start.x, point.y - ended.start.y];
      handlers().onSwipe?.(
        Math.abs(right) > Math.abs(down) ? (right > 0 ? "right" : "left") : down > 0 ? "down" : "up",
      );
    }
  };

  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.magnify(Math.exp(-Math.max(-50, Math.min(event.deltaY, 50)) / 250), pointOf(event));
    redraw();
  };
  // Otherwise the browser takes a swipe for a fling, and spends the next tap on stopping that.
  canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  canvas.oncontextmenu = (event) => event.preventDefault();
}

const distance = (one: Point, other: Point): number => Math.hypot(one.x - other.x, one.y - other.y);
const middle = (one: Point, other: Point): Point => ({ x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 });

/** The neighbour of a cell that is on the way to another. */
function nearer(from: Cell, to: Cell): Cell {
  const [down, right] = [to.row - from.row, to.col - from.col];
  return Math.abs(down) > Math.abs(right)
    ? { ...from, row: from.row + Math.sign(down) }
    : { ...from, col: from.col + Math.sign(right) };
}
