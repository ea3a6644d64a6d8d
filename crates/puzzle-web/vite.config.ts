import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { defineConfig, type Plugin } from "vite";

/** Writes the service worker, with the list of the site's files at its top. */
const offline: Plugin = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const files = Object.keys(bundle).filter((name) => name !== "index.html");
    const page = bundle["index.html"];
    const version = createHash("sha256")
      .update(files.join() + String(page?.type === "asset" && page.source))
      .digest("hex")
      .slice(0, 12);
    const head = `const SITE = ${JSON.stringify({ version, files: ["./", ...files] })};\n`;
    this.emitFile({ type: "asset", fileName: "offline.js", source: head + readFileSync("page/offline.js", "utf8") });
  },
};

export default defineConfig({
  // The site works under any path.
  base: "./",
  plugins: [offline],
  build: { outDir: "../../target/web", emptyOutDir: true, modulePreload: { polyfill: false } },
  worker: { format: "es" },
  preview: { host: "127.0.0.1" },
});
