// A board that fills its place, and can be zoomed, panned and pointed at.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isDark, reducesMotion } from "../state/settings";
import { Button } from "../ui/controls";
import type { Cell, Motion } from "../wasm/types";
import { Animator } from "./animator";
import { Camera } from "./camera";
import { type Handlers, listen } from "./gestures";
import { paint, type Picture } from "./paint";

/** With cells of fewer pixels than this, there are buttons to zoom. */
const SMALL_CELL = 24;
const ZOOM_STEP = 1.6;

interface Props extends Picture, Handlers {
  /** What a screen reader says of it. */
  label: string;
  /** Each new list is the steps that led to the frame. */
  motions?: Motion[];
  /** The cell to keep in view. */
  focus?: Cell;
  onKeyDown?: (event: KeyboardEvent) => void;
}

export function Board(props: Props): JSX.Element {
  const { scene, motions, focus, isRaised } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const latest = useRef({ props, dark: false, frame: 0 }).current;
  Object.assign(latest, { props, dark: isDark.value });
  const [camera, animator] = useMemo(() => [new Camera(scene), new Animator()] as const, []);
  const [canZoom, setCanZoom] = useState(false);

  const redraw = (): void => {
    latest.frame ||= requestAnimationFrame(() => {
      const moment = animator.moment();
      latest.frame = 0;
      if (!canvas.current) return;
      paint(canvas.current, camera, latest.props, latest.dark, moment);
      // Tests find a cell on the screen by this.
      canvas.current.dataset.camera = JSON.stringify({ ...camera.origin, scale: camera.scale });
      setCanZoom(camera.zoom > 1 || camera.scale < SMALL_CELL);
      if (moment.motion) redraw();
    });
  };
  const zoom = (factor: number): void => {
    camera.magnify(factor);
    if (latest.props.focus) camera.follow(latest.props.focus);
    redraw();
  };

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const observer = new ResizeObserver(() => {
      [camera.width, camera.height] = [element.clientWidth, element.clientHeight];
      redraw();
    });
    observer.observe(element);
    listen(element, camera, () => latest.props, redraw);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => animator.add(reducesMotion.value ? [] : (motions ?? []), isRaised), [motions]);
  useLayoutEffect(() => focus && camera.follow(focus), [focus?.row, focus?.col]);
  useLayoutEffect(() => {
    camera.show(scene);
    redraw();
  });

  return (
    <div class="board">
      <canvas
        ref={canvas}
        role={props.onKeyDown ? "application" : "img"}
        aria-label={props.label}
        tabIndex={props.onKeyDown && 0}
        onKeyDown={props.onKeyDown}
      />
      {canZoom && props.onTap && (
        <div class="zoom">
          <Button icon="plus" label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
          <Button icon="minus" label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
        </div>
      )}
    </div>
  );
}

/** A small picture that never moves. */
export function Thumbnail({
  width,
  height,
  border,
  ...picture
}: Picture & Record<"width" | "height" | "border", number>): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const dark = isDark.value;
  useLayoutEffect(() => {
    const camera = Object.assign(new Camera(picture.scene, border), { width, height });
    if (canvas.current) paint(canvas.current, camera, picture, dark);
  }, [picture.scene, picture.isRaised, dark]);
  return <canvas ref={canvas} style={{ width: `${width}px`, height: `${height}px` }} aria-hidden="true" />;
}
