// Values in the browser's storage. What cannot be read is never written over, and what cannot be written stays in memory.

import { tell } from "./messages";

export type Condition = "sound" | "damaged" | "newer";

const EXPORT = "Use Share to export your progress before you leave.";

export class Slot {
  /** The value, while the storage does not hold it. */
  private unstored?: string;
  private isLocked = false;
  private lastSound = "";
  private readonly key: string;

  constructor(
    key: string,
    private readonly name: string,
    private readonly check: (text: string) => Condition,
  ) {
    this.key = `puzzle.${key}`;
  }

  /** It is empty if there is none. Another tab may have changed it. */
  read(): string {
    if (this.unstored !== undefined) return this.unstored;
    try {
      const text = localStorage.getItem(this.key) ?? "";
      const condition = text === "" || text === this.lastSound ? "sound" : this.check(text);
      if (condition === "sound") return (this.lastSound = text);
      if (condition === "newer") return this.lock(`A later version of this page saved your ${this.name}.`);
      localStorage.setItem(`${this.key}.damaged-${Date.now()}`, text);
      localStorage.removeItem(this.key);
      tell({
        text: `What was saved of your ${this.name} is damaged. A copy is kept in the browser's storage.`,
        isError: true,
        isLasting: true,
      });
      return "";
    } catch {
      return this.lock("The browser's storage cannot be used.");
    }
  }

  write(text: string): void {
    this.read();
    const hasFailed = this.unstored !== undefined;
    this.unstored = this.lastSound = text;
    if (this.isLocked) return;
    try {
      localStorage.setItem(this.key, text);
      this.unstored = undefined;
    } catch {
      if (!hasFailed)
        tell({
          text: `The browser's storage is full, so it has not saved your ${this.name}. ${EXPORT}`,
          isError: true,
          isLasting: true,
        });
    }
  }

  private lock(cause: string): string {
    tell({ text: `${cause} Nothing there is changed. ${EXPORT}`, isError: true, isLasting: true });
    this.isLocked = true;
    return (this.unstored = "");
  }
}

/** The version of the page's own records. Every earlier one must still be read. */
const VERSION = 1;

/** An object whose fields are strings, with a version. */
export class Fields<T extends Partial<Record<keyof T, string>>> {
  private readonly slot: Slot;

  constructor(key: string, name: string) {
    this.slot = new Slot(key, name, (text) => {
      try {
        const { version, ...fields } = JSON.parse(text) as Record<string, unknown>;
        if (typeof version === "number" && version > VERSION) return "newer";
        return version === VERSION && Object.values(fields).every((field) => typeof field === "string")
          ? "sound"
          : "damaged";
      } catch {
        return "damaged";
      }
    });
  }

  read(): Partial<T> {
    return JSON.parse(this.slot.read() || "{}") as Partial<T>;
  }

  update(fields: Partial<T>): void {
    this.slot.write(JSON.stringify({ ...this.read(), ...fields, version: VERSION }));
  }
}
