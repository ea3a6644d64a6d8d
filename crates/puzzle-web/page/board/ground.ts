// The cells, which never move.

import type { Cell, Fitting, Frame, Scene } from "../wasm/types";
import { bridgeColour, CELL, groundAt, moved, type Palette, type Pen } from "./pen";

const OUTLINE = "M14 8H86Q92 8 92 14V86Q92 92 86 92H14Q8 92 8 86V14Q8 8 14 8Z";

function drawWall(pen: Pen, scene: Scene, at: Cell): void {
  // They overlap a little, so that no seam shows.
  pen.rect(pen.colours.wall, -1, -1, CELL + 2, CELL + 2);
  if (groundAt(scene, moved(at, "down")) !== "#") pen.rect(pen.colours.wallSide, -1, 78, CELL + 2, 23);
}

function drawFloor(pen: Pen, at: Cell, ground: string): void {
  pen.rect((at.row + at.col) % 2 ? pen.colours.floorAlt : pen.colours.floor, -0.5, -0.5, CELL + 1, CELL + 1);
  if (ground === "G") pen.stroke(pen.colours.goal, 8, "M50 28L72 50L50 72L28 50Z");
}

/** A Bloxorz tile, whose edge shows under it until the next row is drawn. */
function drawSlab(pen: Pen, colour: string): void {
  pen.rect(pen.colours.tileSide, 2, 20, 96, 92, 8);
  pen.rect(colour, 2, 2, 96, 96, 8);
}

/** A switch has a sign for its kind, and the colours and the letters of the bridges that it works. */
function drawSwitch(pen: Pen, scene: Scene, { ground, bridges, letter }: Fitting): void {
  const { ink } = pen.colours;
  bridges.forEach((bridge, place) =>
    pen.rect(bridgeColour(scene, bridge), 8 + (84 * place) / bridges.length, 8, 84 / bridges.length, 84, 5),
  );
  if (ground === "soft_switch") pen.stroke(ink, 8, "M32 62a18 18 0 1 0 36 0a18 18 0 1 0-36 0");
  if (ground === "hard_switch") pen.stroke(ink, 10, "M33 45L67 79M67 45L33 79");
  if (ground === "splitter") pen.stroke(ink, 8, "M38 42Q22 62 38 82M62 42Q78 62 62 82");
  pen.text(ink, 28, ground === "splitter" ? letter : bridges.join(" ") || "?", 50, 24, 80);
}

function drawTile(pen: Pen, scene: Scene, frame: Frame, ground: string, letter: string): void {
  const { colours } = pen;
  if (ground === "B") {
    const isOff = frame.bridges_off.includes(letter);
    if (isOff) pen.stroke(bridgeColour(scene, letter), 7, OUTLINE, [10, 14]);
    else drawSlab(pen, bridgeColour(scene, letter));
    return pen.text(isOff ? colours.onVoid : colours.ink, 42, letter, 50, 53);
  }
  drawSlab(pen, ground === "E" ? colours.fragile : colours.tile);
  if (ground === "E") pen.stroke(colours.crack, 3.5, "M16 30L42 44L38 62L60 82M42 44L66 36L84 48M66 36L70 16");
  if (ground === "O") pen.rect(colours.hole, 12, 12, 76, 76, 8);
  if (ground === "O") pen.stroke("#5fd185", 5, "M50 32L68 50L50 68L32 50Z");
  const fitting = "shp".includes(ground) && scene.fittings.find((fitting) => fitting.letter === letter);
  if (fitting) drawSwitch(pen, scene, fitting);
}

/** Draws the cells from `first` to `last`. A stage's are raised. */
export function drawGround(pen: Pen, scene: Scene, frame: Frame, isRaised: boolean, [first, last]: [Cell, Cell]): void {
  for (let row = Math.max(first.row, 0); row <= Math.min(last.row, scene.rows - 1); row++) {
    for (let col = Math.max(first.col, 0); col <= Math.min(last.col, scene.cols - 1); col++) {
      const at = { row, col };
      const ground = groundAt(scene, at);
      if (ground === " ") continue;
      pen.at(at, () => {
        if (isRaised) drawTile(pen, scene, frame, ground, scene.letters.charAt(row * scene.cols + col));
        else if (ground === "#") drawWall(pen, scene, at);
        else drawFloor(pen, at, ground);
      });
    }
  }
  for (const { letter, targets } of scene.fittings) {
    targets.forEach((at, cube) =>
      pen.at(at, () => pen.text("#a02820", 28, `${letter}${cube + 1}`, 28 + 44 * cube, 82, 44)),
    );
  }
}

export function drawGrid(pen: Pen, { rows, cols }: Scene): void {
  const line = `${pen.colours.faint}55`;
  for (let row = 0; row <= rows; row++) pen.rect(line, 0, row * CELL - 1, cols * CELL, 2);
  for (let col = 0; col <= cols; col++) pen.rect(line, col * CELL - 1, 0, 2, rows * CELL);
}

const miniatures = new WeakMap<Scene, { colours: Palette; canvas: HTMLCanvasElement }>();

/** Draws all the cells as a pixel each, for a board so large that no more would show. */
export function drawMiniature({ context, colours }: Pen, scene: Scene, isRaised: boolean): void {
  let miniature = miniatures.get(scene);
  if (miniature?.colours !== colours) {
    const table: Record<string, string> = {
      "#": colours.wall,
      G: colours.goal,
      E: colours.fragile,
      O: colours.goal,
      ".": isRaised ? colours.tile : colours.floor,
    };
    const image = new ImageData(scene.cols, scene.rows);
    const pixels = new DataView(image.data.buffer);
    [...scene.ground].forEach((ground, place) => {
      if (ground !== " ") pixels.setUint32(4 * place, parseInt(`${(table[ground] ?? colours.accent).slice(1)}ff`, 16));
    });
    const canvas = Object.assign(document.createElement("canvas"), { width: scene.cols, height: scene.rows });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    miniatures.set(scene, (miniature = { colours, canvas }));
  }
  context.imageSmoothingEnabled = false;
  context.drawImage(miniature.canvas, 0, 0, scene.cols * CELL, scene.rows * CELL);
}
