import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that `CHROMIUM` names, or else the one on the path. With neither, Playwright looks for its own. */
export function chromiumPath(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = ["chromium", "google-chrome"].flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}
