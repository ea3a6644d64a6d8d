// One whole picture of a board.

import type { Direction, Frame, Motion, Scene } from "../wasm/types";
import type { Camera } from "./camera";
import { drawGrid, drawGround, drawMiniature } from "./ground";
import { drawMark, isFlat, type Mark } from "./marks";
import { CELL, palette, Pen } from "./pen";
import { drawPieces } from "./pieces";

/** With more cells than this in view, drawing each would hold up the page. */
const MAX_DRAWN_CELLS = 12_000;

export interface Picture {
  scene: Scene;
  frame: Frame;
  /** Whether it is Bloxorz, whose tiles stand in a void. */
  isRaised: boolean;
  /** Whether the void shows its cells too. */
  showsGrid?: boolean;
  marks?: Mark[];
}

export interface Moment {
  facing: Direction;
  motion?: Motion;
  part?: number;
}

/** The canvas is given as many pixels as the camera's view has on this screen. */
export function paint(
  canvas: HTMLCanvasElement,
  camera: Camera,
  picture: Picture,
  isDark: boolean,
  moment: Moment = { facing: "down" },
): void {
  const [{ scene, isRaised, marks = [] }, { origin, scale, width, height }] = [picture, camera];
  const [frame, density] = [moment.motion?.before ?? picture.frame, devicePixelRatio];
  const size = { width: Math.round(width * density), height: Math.round(height * density) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = canvas.getContext("2d");
  if (!context) return;
  context.reset();
  context.scale(density, density);
  context.translate(origin.x, origin.y);
  context.scale(scale / CELL, scale / CELL);

  const pen = new Pen(context, palette(isDark));
  const cellsInView = Math.min(width / scale, scene.cols) * Math.min(height / scale, scene.rows);
  if (picture.showsGrid) drawGrid(pen, scene);
  if (cellsInView > MAX_DRAWN_CELLS || scale < 3) drawMiniature(pen, scene, isRaised);
  else
    drawGround(pen, scene, frame, isRaised, [
      camera.cellAt({ x: 0, y: -scale }),
      camera.cellAt({ x: width, y: height }),
    ]);
  marks.filter(isFlat).forEach((mark) => drawMark(pen, mark));
  drawPieces(pen, frame, moment.facing, moment.motion, moment.part);
  if (!moment.motion) marks.filter((mark) => !isFlat(mark)).forEach((mark) => drawMark(pen, mark));
}
