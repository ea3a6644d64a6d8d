// Which part of the board is in view, and how large.

import type { Cell, Scene } from "../wasm/types";

/** The most pixels along a cell: when the board is fitted, and when it is zoomed. */
const MAX_FITTED = 84;
const MAX_ZOOMED = 110;
/** The cells of room round the board, for a standing block and for signs beside it. */
const BORDER = 1;

export interface Point {
  x: number;
  y: number;
}

export class Camera {
  width = 1;
  height = 1;
  /** It is 1 when the whole board is in view. */
  zoom = 1;
  /** The point of the board that is in the middle, in cells. */
  private centre: Point = { x: 0, y: 0 };

  constructor(
    private size: Pick<Scene, "rows" | "cols">,
    private readonly border = BORDER,
  ) {}

  private get fitted(): number {
    return Math.min(
      this.width / (this.size.cols + this.border),
      this.height / (this.size.rows + this.border),
      MAX_FITTED,
    );
  }

  /** The pixels along a cell. */
  get scale(): number {
    return this.fitted * this.zoom;
  }

  /** The pixel of the board's top left corner. */
  get origin(): Point {
    this.clamp();
    return { x: this.width / 2 - this.centre.x * this.scale, y: this.height / 2 - this.centre.y * this.scale };
  }

  /** A board of another size is fitted anew. */
  show(size: Pick<Scene, "rows" | "cols">): void {
    if (size.rows !== this.size.rows || size.cols !== this.size.cols) this.zoom = 1;
    this.size = size;
  }

  cellAt({ x, y }: Point): Cell {
    const { origin, scale } = this;
    return { row: Math.floor((y - origin.y) / scale), col: Math.floor((x - origin.x) / scale) };
  }

  pan(by: Point): void {
    this.centre = { x: this.centre.x - by.x / this.scale, y: this.centre.y - by.y / this.scale };
    this.clamp();
  }

  /** Zooms so that what is under a pixel stays there. */
  magnify(factor: number, about: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const old = this.zoom;
    this.zoom = Math.max(1, Math.min(old * factor, MAX_ZOOMED / this.fitted));
    const shift = 1 - this.zoom / old;
    this.pan({ x: (about.x - this.width / 2) * shift, y: (about.y - this.height / 2) * shift });
  }

  /** Moves as little as keeps a cell well inside the view. */
  follow({ row, col }: Cell): void {
    const near = (centre: number, cell: number, pixels: number): number => {
      const reach = (0.3 * pixels) / this.scale;
      return Math.max(cell + 0.5 - reach, Math.min(centre, cell + 0.5 + reach));
    };
    this.centre = { x: near(this.centre.x, col, this.width), y: near(this.centre.y, row, this.height) };
  }

  private clamp(): void {
    const within = (centre: number, cells: number, pixels: number): number => {
      const slack = Math.max(0, (cells + this.border - pixels / this.scale) / 2);
      return Math.max(cells / 2 - slack, Math.min(centre, cells / 2 + slack));
    };
    this.centre = {
      x: within(this.centre.x, this.size.cols, this.width),
      y: within(this.centre.y, this.size.rows, this.height),
    };
  }
}
