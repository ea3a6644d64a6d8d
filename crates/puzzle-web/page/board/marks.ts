// What is pointed out on the board. Each kind has a shape of its own, as well as a colour.

import type { Cell, Direction, Sprite } from "../wasm/types";
import { extent } from "./block";
import { OFFSETS, type Pen } from "./pen";

export type Mark =
  | { kind: "fault" | "dead" | "unused" | "target" | "picked" | "cursor" | "meeting"; at: Cell }
  | { kind: "from_start" | "from_hole"; at: Cell; isNew: boolean }
  | { kind: "arrow"; at: Cell; toward: Direction }
  | { kind: "badge"; at: Cell; text: string };

const FRAME = "M16 4H84Q96 4 96 16V84Q96 96 84 96H16Q4 96 4 84V16Q4 4 16 4Z";

/** Whether it lies on the ground, under the pieces. */
export const isFlat = ({ kind }: Mark): boolean =>
  ["dead", "unused", "target", "from_start", "from_hole", "meeting"].includes(kind);

/** The place next to a piece, on one side. */
export function beside(sprite: Sprite, toward: Direction): Cell {
  const [[width, depth], { row, col }] = [extent(sprite), OFFSETS[toward]];
  return {
    row: sprite.at.row + (depth - 1 + row * (depth + 1)) / 2,
    col: sprite.at.col + (width - 1 + col * (width + 1)) / 2,
  };
}

export function drawMark(pen: Pen, mark: Mark): void {
  const { colours, context } = pen;
  pen.at(mark.at, () => {
    switch (mark.kind) {
      case "fault":
        pen.stroke(colours.fault, 8, FRAME);
        pen.disc(colours.fault, 84, 16, 20);
        return pen.text("#ffffff", 32, "!", 84, 18);
      case "dead":
        pen.rect("#00000030", 0, 0, 100, 100);
        return pen.stroke(colours.faint, 4, "M0 50L50 100M0 0L100 100M50 0L100 50");
      case "unused":
        return pen.stroke(colours.faint, 4, "M12 50L50 12M12 88L88 12M50 88L88 50");
      case "target":
        return pen.disc(colours.accent, 50, 50, 12);
      case "picked":
        return pen.stroke(colours.accent, 8, FRAME);
      case "cursor":
        return pen.stroke(colours.accent, 8, "M4 30V4H30M70 4H96V30M96 70V96H70M30 96H4V70");
      case "from_start":
      case "from_hole": {
        const isFromStart = mark.kind === "from_start";
        pen.rect(isFromStart ? colours.fromStart : colours.fromHole, 2, 2, 96, 96, 8);
        return pen.stroke(colours.ink, mark.isNew ? 20 : 4, isFromStart ? "M30 50H70" : "M50 30V70");
      }
      case "meeting":
        pen.rect("#3fbf73", 2, 2, 96, 96, 8);
        return pen.stroke(colours.ink, 12, "M25 50H75M50 25V75");
      case "arrow":
        context.translate(50, 50);
        context.rotate(Math.atan2(OFFSETS[mark.toward].row, OFFSETS[mark.toward].col));
        pen.stroke("#ffffff", 12, "M-34 -10H0V-26L32 0L0 26V10H-34Z");
        return pen.fill("#1f5fd6", "M-34 -10H0V-26L32 0L0 26V10H-34Z");
      case "badge":
        pen.rect("#ffffff", 15, 25, 70, 50, 25);
        pen.rect({ "★": "#1d7a3e", "✕": "#c21836" }[mark.text] ?? "#3c4556", 19, 29, 62, 42, 21);
        return pen.text("#ffffff", 30, mark.text, 50, 52, 54);
    }
  });
}
