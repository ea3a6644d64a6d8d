import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import type { Mark } from "../board/marks";
import { groundAt, isSame, moved } from "../board/pen";
import { assessment, chooseGame, draft, draftGame, edit, sketchView } from "../state/editor";
import { isTouch } from "../state/settings";
import { Button, Icon } from "../ui/controls";
import { ARROWS, useKeys } from "../ui/keys";
import { Swatch } from "../ui/Legend";
import type { Cell, Fitting, Sprite, Tool } from "../wasm";
import { DraftPanel } from "./DraftPanel";

interface Brush {
  tool: Tool | "link";
  name: string;
  ground: string;
  shape?: Sprite["shape"];
  tip: string;
}

const BRUSHES: Record<"sokoban" | "bloxorz", [Brush, ...Brush[]]> = {
  sokoban: [
    { tool: "wall", name: "Wall", ground: "#", tip: "Click or drag to paint walls." },
    { tool: "floor", name: "Floor", ground: ".", tip: "Floor erases whatever is there." },
    { tool: "box", name: "Box", ground: ".", shape: "box", tip: "Click to add a box, or to take one away." },
    { tool: "goal", name: "Goal", ground: "G", tip: "Each box needs a goal. Click again to take one away." },
    { tool: "player", name: "Player", ground: ".", shape: "player", tip: "Click the cell where the player starts." },
  ],
  bloxorz: [
    { tool: "floor", name: "Floor", ground: ".", tip: "Click or drag to lay tiles." },
    { tool: "void", name: "Erase", ground: " ", tip: "Click or drag to take tiles away." },
    { tool: "fragile", name: "Fragile", ground: "E", tip: "The block can lie on fragile floor, but not stand." },
    {
      tool: "block",
      name: "Block",
      ground: " ",
      shape: "active_cube",
      tip: "Click the cell where the block starts.",
    },
    { tool: "hole", name: "Hole", ground: "O", tip: "Click the cell where the block must end." },
    {
      tool: "bridge",
      name: "Bridge",
      ground: "B",
      tip: "Cells that touch make one bridge. Click one to turn it on or off.",
    },
    {
      tool: "soft",
      name: "Soft",
      ground: "s",
      tip: "Any touch presses a soft switch. Place one, and then click its bridge.",
    },
    {
      tool: "hard",
      name: "Hard",
      ground: "h",
      tip: "The block must stand on a hard switch. Place one, and then click its bridge.",
    },
    {
      tool: "splitter",
      name: "Splitter",
      ground: "p",
      tip: "Place a splitter, and then click two cells for its cubes.",
    },
    { tool: "link", name: "Link", ground: " ", tip: "Click a switch or a splitter, to change what it works." },
  ],
};

/** What the brushes of bridges and switches show. */
const SAMPLES: Fitting[] = (["bridge", "soft_switch", "hard_switch", "splitter"] as const).map((ground, place) => ({
  letter: "Ashp".charAt(place),
  ground,
  meaning: "",
  bridges: ground === "splitter" ? [] : ["A"],
  targets: [],
}));

export function Design(): JSX.Element {
  const [game, { scene, frame, flaw, puzzle }] = [draftGame.value, sketchView.value];
  const brushes = BRUSHES[game];
  const [tool, setTool] = useState<Brush["tool"]>();
  const brush = brushes.find((brush) => brush.tool === tool) ?? brushes[0];
  const [cursor, setCursor] = useState<Cell>();
  const [lastSource, setSource] = useState<Cell>();
  const hasChanged = useRef(false);

  const isSwitch = (at: Cell): boolean => "shp".includes(groundAt(scene, at));
  /** The switch or splitter that is being linked. */
  const source = lastSource && isSwitch(lastSource) ? lastSource : undefined;
  const choose = (tool: Brush["tool"]): void => {
    setTool(tool);
    setSource(undefined);
  };
  const isLinking = (at: Cell): boolean =>
    source !== undefined && (groundAt(scene, source) === "p" ? brush.tool === "link" : groundAt(scene, at) === "B");
  const point = (at: Cell): void => {
    if (brush.tool === "link" && isSwitch(at)) return setSource(isSame(at, source) ? undefined : at);
    if (source && isLinking(at)) return void edit({ kind: "link", from: source, to: at });
    if (brush.tool === "link") return;
    hasChanged.current = edit({ kind: "paint", tool: brush.tool, at, starts_stroke: true });
    if (["soft", "hard", "splitter"].includes(brush.tool)) setSource(at);
    if (brush.tool === "splitter") setTool("link");
  };
  const stroke = (at: Cell): void => {
    if (
      brush.tool !== "link" &&
      edit({ kind: "paint", tool: brush.tool, at, starts_stroke: false }, hasChanged.current)
    )
      hasChanged.current = true;
  };
  const grab = (at: Cell): boolean => {
    const paints = !["link", "soft", "hard", "splitter"].includes(brush.tool);
    if (paints) point(at);
    return paints;
  };

  const steer = (event: KeyboardEvent): void => {
    const toward = ARROWS[event.key];
    if (!toward && event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    const { row, col } = cursor && toward ? moved(cursor, toward) : (cursor ?? { row: 1, col: 1 });
    const at = { row: Math.max(0, Math.min(row, scene.rows - 1)), col: Math.max(0, Math.min(col, scene.cols - 1)) };
    setCursor(at);
    if (!toward && cursor) point(at);
  };
  useKeys((key, event) => {
    const numbered = /^\d$/.test(key) ? brushes[(Number(key) + 9) % 10] : undefined;
    if (numbered) choose(numbered.tool);
    if (key === "z" || key === "y") draft.value.go(key === "z" && !event.shiftKey ? -1 : 1);
    if (key in ARROWS) {
      document.querySelector<HTMLElement>(".board canvas")?.focus();
      steer(event);
    }
    return numbered !== undefined || key === "z" || key === "y";
  });

  const corner = puzzle?.[1] ?? { row: 0, col: 0 };
  const marks: Mark[] = [
    ...(assessment.value?.finding?.unused ?? []).map(({ row, col }): Mark => ({
      kind: "unused",
      at: { row: row + corner.row, col: col + corner.col },
    })),
    ...(assessment.value?.finding?.reason?.[1] ?? []).map(({ row, col }): Mark => ({
      kind: "fault",
      at: { row: row + corner.row, col: col + corner.col },
    })),
    ...(flaw?.[1] && !source ? [{ kind: "fault" as const, at: flaw[1] }] : []),
    ...(source ? [{ kind: "picked" as const, at: source }] : []),
    ...(cursor ? [{ kind: "cursor" as const, at: cursor }] : []),
  ];
  const linkTip =
    source &&
    (groundAt(scene, source) === "p"
      ? "Click two cells for the cubes."
      : "Click a bridge to link it to this switch. Click again to choose: toggles, opens, closes or no link.");
  const tip = linkTip ?? brush.tip;
  return (
    <main class="split">
      <section class="table">
        <div class="heading">
          <div class="segments">
            <Button isPressed={game === "sokoban"} onClick={() => chooseGame("sokoban")}>
              Sokoban
            </Button>
            <Button isPressed={game === "bloxorz"} onClick={() => chooseGame("bloxorz")}>
              Bloxorz
            </Button>
          </div>
          <div class="row unbroken end">
            <Button
              icon="undo"
              label="Undo"
              shortcut="Z"
              isDisabled={!draft.value.canGo(-1)}
              onClick={() => draft.value.go(-1)}
            />
            <Button
              icon="redo"
              label="Redo"
              shortcut="Y"
              isDisabled={!draft.value.canGo(1)}
              onClick={() => draft.value.go(1)}
            />
            <Button icon="turn" label="Turn" onClick={() => edit({ kind: "turn" })} />
            <Button icon="mirror" label="Mirror" onClick={() => edit({ kind: "mirror" })} />
          </div>
        </div>
        <Board
          scene={scene}
          frame={frame}
          isRaised={game === "bloxorz"}
          showsGrid
          marks={marks}
          focus={cursor}
          label="The draft. The arrow keys move a cursor, and Space paints there."
          onTap={point}
          onGrab={grab}
          onDrag={stroke}
          onKeyDown={steer}
        />
        <div class="status" role="status">
          {isTouch.value ? tip.replaceAll("Click", "Tap").replaceAll("click", "tap") : tip}
        </div>
        <div class="toolbar brushes">
          {brushes.map(({ tool, name, ground, shape }, place) => (
            <button
              key={tool}
              type="button"
              title={`(${(place + 1) % 10})`}
              aria-pressed={tool === brush.tool}
              onClick={() => choose(tool)}
            >
              {tool === "link" || tool === "void" ? (
                <Icon name={tool === "link" ? "link" : "close"} />
              ) : (
                <Swatch
                  ground={ground}
                  shape={shape}
                  letter={ground === "B" ? "A" : ground}
                  fittings={SAMPLES}
                  isRaised={game === "bloxorz"}
                />
              )}
              <span>{name}</span>
            </button>
          ))}
        </div>
      </section>
      <DraftPanel />
    </main>
  );
}
