// The things that move.

import type { Direction, Frame, Motion, Sprite } from "../wasm/types";
import { drawBlock } from "./block";
import { isSame, moved, OFFSETS, type Pen } from "./pen";

function drawBox(pen: Pen, isPacked: boolean): void {
  const { box, boxEdge, packed, packedEdge } = pen.colours;
  pen.rect(isPacked ? packedEdge : boxEdge, 9, 14, 82, 80, 12);
  pen.rect(isPacked ? packed : box, 9, 6, 82, 78, 12);
  if (isPacked) pen.stroke("#ffffff", 10, "M30 47L44 61L70 31");
  else pen.stroke(boxEdge, 5, "M25 21H75V69H25ZM25 21L75 69M75 21L25 69");
}

function drawPlayer(pen: Pen, facing: Direction): void {
  const { row, col } = OFFSETS[facing];
  pen.disc(pen.colours.playerEdge, 50, 55, 35);
  pen.disc(pen.colours.player, 50, 48, 35);
  for (const x of [37 + 6 * col, 63 + 6 * col]) {
    pen.disc("#ffffff", x, 43 + 4 * row, 11);
    pen.disc("#1b2230", x + 4 * col, 43 + 8 * row, 5.5);
  }
}

/** Draws a frame or, if a `motion` starts from it, the moment when a `part` of that is done. */
export function drawPieces(pen: Pen, frame: Frame, facing: Direction, motion?: Motion, part = 0): void {
  const mover = frame.sprites[0];
  const pushed = mover && motion?.pushes ? moved(mover.at, motion.toward) : undefined;
  const isMoving = (sprite: Sprite): boolean => sprite === mover || isSame(sprite.at, pushed);
  // The nearer piece hides the other.
  for (const sprite of frame.sprites.toSorted((one, other) => one.at.row - other.at.row || one.at.col - other.at.col)) {
    const [toward, done] = motion && isMoving(sprite) ? [motion.toward, part] : [facing, 0];
    if (sprite.shape === "player") pen.at(moved(sprite.at, toward, done), () => drawPlayer(pen, toward));
    else if (sprite.shape.endsWith("box"))
      pen.at(moved(sprite.at, toward, done), () => drawBox(pen, sprite.shape !== "box"));
    else drawBlock(pen, sprite, toward, done);
  }
}
