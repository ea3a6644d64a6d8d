import { render } from "preact";
import { App } from "./App";
import { watchPositions } from "./state/analysis";
import { followLink } from "./state/links";
import { paste } from "./state/pasting";
import { openFile, openLast } from "./state/sources";
import { closeDialog } from "./ui/controls";
import { isTyping } from "./ui/keys";

function take(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData("text/plain")];
  if (!file && (isTyping(event) || !text?.trim())) return;
  event.preventDefault();
  closeDialog();
  if (file) void openFile(file);
  else paste(text ?? "");
}

export function start(root: HTMLElement): void {
  openLast();
  followLink();
  watchPositions();
  root.replaceChildren();
  render(<App />, root);

  addEventListener("hashchange", followLink);
  addEventListener("paste", (event) => take(event, event.clipboardData));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => take(event, event.dataTransfer));
}
