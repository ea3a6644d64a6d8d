// A visitor, who uses keys and a mouse on a desktop, and fingers on a phone.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";

export { expect };

export const HALL = "#######\n#@ $ .#\n#     #\n#######\n";
export const fixture = (name: string): string => readFileSync(`../../fixtures/${name}`, "utf8");

/** An open room with so many boxes that no search gets near a proof. */
export function warehouse(side: number): string {
  const cell = (row: number, col: number): string => {
    if (row % (side - 1) === 0 || col % (side - 1) === 0) return "#";
    if (row === 1 && col === 1) return "@";
    return row % 3 === 0 && col % 3 === 0 && row < 13 && col < 13
      ? "$"
      : row >= side - 5 && col >= side - 5
        ? "."
        : " ";
  };
  const line = (row: number): string => Array.from({ length: side }, (_, col) => cell(row, col)).join("");
  return Array.from({ length: side }, (_, row) => line(row)).join("\n");
}

type Cell = [row: number, col: number];
type Point = { x: number; y: number };

export class Visitor {
  constructor(
    readonly page: Page,
    readonly hasTouch: boolean,
  ) {}

  get status(): Locator {
    return this.page.locator(".status");
  }

  get moves(): Locator {
    return this.page.locator(".counts dd").last();
  }

  get alert(): Locator {
    return this.page.getByRole("alert");
  }

  region(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async open(game: string, board: string, more = {}): Promise<void> {
    await this.page.goto(`./#${new URLSearchParams({ v: "1", game, board, ...more }).toString()}`);
    await expect(this.page).toHaveURL(/\/$/);
  }

  async press(name: string | RegExp): Promise<void> {
    const button = this.page.getByRole("button", { name, exact: true }).last();
    await (this.hasTouch ? button.tap() : button.click());
  }

  async paste(text: string): Promise<void> {
    await this.press("Open");
    await this.page.getByLabel("Levels, or a route").fill(text);
    await this.press("Open the text");
  }

  async download(button: string): Promise<string> {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return readFileSync(await file.path(), "utf8");
  }

  /** Where the board is on the screen once it has been drawn, and the pixels along a cell. */
  camera(): Promise<Point & { scale: number }> {
    return this.page.locator(".board canvas").evaluate(async (canvas: HTMLElement) => {
      for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
      const [{ left, top }, camera] = [
        canvas.getBoundingClientRect(),
        JSON.parse(canvas.dataset.camera ?? "") as Point & { scale: number },
      ];
      return { x: left + camera.x, y: top + camera.y, scale: camera.scale };
    });
  }

  async tap(cell: Cell): Promise<void> {
    const { x, y } = await this.middleOf(cell);
    await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
  }

  async drag(from: Cell, to: Cell): Promise<void> {
    const [start, end] = [await this.middleOf(from), await this.middleOf(to)];
    if (this.hasTouch) return this.touch([start], [end]);
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 2 });
    await this.page.mouse.up();
  }

  /** Takes steps in the letters `u d l r`, by swipes or by the arrow keys. */
  async steer(steps: string): Promise<void> {
    for (const step of steps.toLowerCase()) {
      const way = "udlr".indexOf(step);
      const [right = 0, down = 0] =
        [
          [0, -1],
          [0, 1],
          [-1, 0],
          [1, 0],
        ][way] ?? [];
      if (step === "s") await this.press("Swap cube");
      else if (this.hasTouch) await this.touch([{ x: 60, y: 170 }], [{ x: 60 + 40 * right, y: 170 + 40 * down }]);
      else await this.page.keyboard.press(`Arrow${["Up", "Down", "Left", "Right"][way]}`);
    }
  }

  /** Moves some fingers from these points to those. */
  async touch(from: Point[], to: Point[]): Promise<void> {
    const browser = await this.page.context().newCDPSession(this.page);
    for (const [type, touchPoints] of [
      ["touchStart", from],
      ["touchMove", to],
      ["touchEnd", []],
    ] as const) {
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints: [...touchPoints] });
    }
    await browser.detach();
  }

  private async middleOf([row, col]: Cell): Promise<Point> {
    const { x, y, scale } = await this.camera();
    return { x: x + (col + 0.5) * scale, y: y + (row + 0.5) * scale };
  }
}

/** Every test also fails if the page throws, calls another host, or is wider than the screen. */
export const test = base.extend<{ visitor: Visitor }>({
  visitor: async ({ page, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on(
      "request",
      (request) =>
        /^(blob|data):/.test(request.url()) || request.url().startsWith(String(baseURL)) || faults.push(request.url()),
    );
    await use(new Visitor(page, hasTouch));
    expect(faults).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      page.viewportSize()?.width ?? 0,
    );
  },
});
