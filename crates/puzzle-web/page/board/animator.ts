// The steps that have been played, but not yet shown. The game never waits for them.

import type { Direction, Motion } from "../wasm/types";
import type { Moment } from "./paint";

const WALK_MS = 110;
const ROLL_MS = 190;
/** However many steps are waiting, they are all shown in about this time. */
const BACKLOG_MS = 450;

export class Animator {
  private waiting: Motion[] = [];
  private facing: Direction = "down";
  private part = 0;
  private stepMs = WALK_MS;
  private last = 0;

  /** With no motions, the board has jumped, and what was waiting is dropped. */
  add(motions: Motion[], rolls: boolean): void {
    if (this.waiting.length === 0) [this.part, this.last] = [0, performance.now()];
    this.waiting = motions.length > 0 ? [...this.waiting, ...motions] : [];
    this.stepMs = Math.min(rolls ? ROLL_MS : WALK_MS, BACKLOG_MS / this.waiting.length);
  }

  moment(): Moment {
    const now = performance.now();
    this.part += (now - this.last) / this.stepMs;
    this.last = now;
    this.facing = this.waiting.at(-1)?.toward ?? this.facing;
    this.waiting.splice(0, Math.floor(this.part));
    this.part %= 1;
    const motion = this.waiting[0];
    return { facing: this.facing, motion, part: motion?.backward ? 1 - this.part : this.part };
  }
}
