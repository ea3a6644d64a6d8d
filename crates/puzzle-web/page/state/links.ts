// Links, which hold a puzzle and its moves after the `#`, so that no server sees them.

import { type Game, open_sokoplayer, parse, type Subject } from "../wasm";
import { act, subject, view } from "./game";
import { attempt, tell } from "./messages";
import { openBoard } from "./sources";

/** Every earlier version must still be read. */
const VERSION = 1;
const NAME = "From a link";

export function link(): string {
  const { game, board, before } = subject.value;
  const fields = { v: String(VERSION), game, title: view.value.heading, board, moves: before + view.value.route };
  return `${location.origin}${location.pathname}#${new URLSearchParams(fields).toString()}`;
}

function openOwn(fields: URLSearchParams): void {
  if (Number(fields.get("v")) > VERSION) throw new Error("a later version of this page made it");
  openBoard(NAME, (fields.get("game") ?? "") as Game, fields.get("board") ?? "", fields.get("title") ?? "");
  const route = fields.get("moves");
  if (!route) return;
  const { setback } = act({ kind: "borrow", route });
  if (setback) tell({ text: `The link's moves cannot be played: ${setback[0]}.`, isError: true });
}

function openSokoPlayer(rows: string): void {
  const collection = open_sokoplayer(rows);
  const { board } = parse<Subject>(collection.subject(0));
  collection.free();
  openBoard(NAME, "sokoban", board, "");
}

/** Opens what the address holds, and takes that out of it, so that a reload goes on with the visitor's own play. */
export function followLink(): void {
  const [own, rows] = [new URLSearchParams(location.hash.slice(1)), new URLSearchParams(location.search).get("lvl")];
  if (!own.has("v") && !own.has("board") && rows === null) return;
  attempt("The link could not be opened", () => (rows === null ? openOwn(own) : openSokoPlayer(rows)));
  history.replaceState(null, "", location.pathname);
}
