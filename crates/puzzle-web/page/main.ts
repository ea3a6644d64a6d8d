// All else waits for the WebAssembly, so it is loaded from here, where a failure can be shown.

const root = document.getElementById("app") as HTMLElement;

import("./start")
  .then(({ start }) => {
    start(root);
    // Only a secure address may have one. Without it the page works, but not offline.
    if (import.meta.env.PROD && "serviceWorker" in navigator)
      navigator.serviceWorker.register("offline.js").catch(() => {});
  })
  .catch((error: unknown) => {
    root.textContent = `The page could not start. It needs a current browser, with WebAssembly. (${String(error)})`;
  });
