// The Bloxorz block, as a solid that is seen from above and a little from the front, so that the cells stay square.

import type { Direction, Sprite } from "../wasm/types";
import { CELL, OFFSETS, type Pen } from "./pen";

/** Columns, rows and height, in cells. */
type Point = [x: number, y: number, z: number];

/** How far a point is drawn to the left and up, for each cell of its height. */
const LEAN = { x: 0.13, y: 0.34 };
/** The gap between the block and the edges of its cells. */
const MARGIN = 0.06;

// Corner `n` is on the far side of each axis whose bit is set in `n`. Each face goes clockwise, seen from outside.
const FACES = [
  [4, 5, 7, 6],
  [0, 2, 3, 1],
  [2, 6, 7, 3],
  [0, 1, 5, 4],
  [1, 3, 7, 5],
  [0, 4, 6, 2],
];

export function extent({ shape }: Sprite): Point {
  return [shape === "across" ? 2 : 1, shape === "down" ? 2 : 1, shape === "standing" ? 2 : 1];
}

/** Turns a point about the edge that the piece rolls over, by a `part` of a quarter turn. */
function rolled([x, y, z]: Point, [width, depth]: Point, toward: Direction, part: number): Point {
  const { row, col } = OFFSETS[toward];
  const [edgeX, edgeY] = [col > 0 ? width : 0, row > 0 ? depth : 0];
  const ahead = (x - edgeX) * col + (y - edgeY) * row;
  const [sin, cos] = [Math.sin((part * Math.PI) / 2), Math.cos((part * Math.PI) / 2)];
  const gain = ahead * cos + z * sin - ahead;
  return [x + gain * col, y + gain * row, z * cos - ahead * sin];
}

export function drawBlock(pen: Pen, sprite: Sprite, toward: Direction = "up", part = 0): void {
  const size = extent(sprite);
  const corner = (n: number): Point => {
    const along = (axis: 0 | 1 | 2): number => ((n >> axis) & 1 ? size[axis] - MARGIN : MARGIN);
    return rolled([along(0), along(1), along(2)], size, toward, part);
  };
  const isResting = sprite.shape === "resting_cube";
  pen.at(sprite.at, () => {
    const { context } = pen;
    for (const face of FACES) {
      const points = face.map(corner) as [Point, Point, Point, Point];
      const [first, second] = [points[1], points[3]].map((point) =>
        point.map((value, axis) => value - (points[0][axis] ?? 0)),
      ) as [Point, Point];
      const normal: Point = [
        first[1] * second[2] - first[2] * second[1],
        first[2] * second[0] - first[0] * second[2],
        first[0] * second[1] - first[1] * second[0],
      ];
      if (normal[0] * LEAN.x + normal[1] * LEAN.y + normal[2] <= 0) continue;
      const light = (normal[2] - 0.35 * normal[0]) / Math.hypot(...normal);
      context.beginPath();
      points.forEach(([x, y, z]) => context.lineTo((x - z * LEAN.x) * CELL, (y - z * LEAN.y) * CELL));
      context.closePath();
      context.fillStyle = `hsl(4 ${isResting ? 14 : 72}% ${42 + 19 * light}%)`;
      context.fill();
      context.strokeStyle = "#4a1410";
      context.lineWidth = 3;
      context.stroke();
    }
    // Its top leans over the next cell, so its foot shows through it.
    if (sprite.shape === "standing" && part === 0) pen.stroke("#ffffffb0", 3, "M6 6H94V94H6Z", [7, 7]);
    if (sprite.shape === "active_cube" && part === 0) pen.disc("#ffffff", 50 - LEAN.x * CELL, 50 - LEAN.y * CELL, 13);
  });
}
