import { drawFrame, frameMilliseconds } from './frame.ts';
import type { RunView } from './index.ts';
import type { Place } from './places.ts';
import { Scene } from './scene.ts';
import { createPainter } from './terminal.ts';

const eraseRest = '\x1b[K';
const eraseBelow = '\x1b[J';
const cursorUp = (lines: number): string => (lines > 0 ? `\x1b[${lines}A` : '');

/** Redraws the run in place. The cursor is never hidden, so a kill leaves the terminal as it was. */
export function openLiveView(
  terminal: NodeJS.WriteStream,
  places: Place[],
  uiUrl: string | undefined,
): RunView {
  const scene = new Scene();
  const paint = createPainter(terminal);
  let timer: NodeJS.Timeout | undefined;
  let height = 0;
  let closed = false;

  /** A terminal that nobody has sized, as under `script` or in a container, reports 0 by 0. */
  function draw(rows: number = Math.max(1, (terminal.rows || 24) - 1)): void {
    const frame = drawFrame(scene, {
      places,
      uiUrl,
      paint,
      now: Date.now(),
      columns: terminal.columns || 80,
      rows,
    });
    terminal.write(
      `\r${cursorUp(height)}${frame.lines.map((line) => `${line}${eraseRest}\n`).join('')}${eraseBelow}`,
    );
    height = frame.height;
  }

  function animate(): void {
    if (!closed) timer ??= setInterval(draw, frameMilliseconds).unref();
  }

  /** The last frame may scroll, so it leaves nothing out. */
  function freeze(): void {
    if (!timer) return;
    clearInterval(timer);
    timer = undefined;
    if (scene.status) draw(Infinity);
    terminal.write(scene.status ? '\n' : `\r${cursorUp(height)}${eraseBelow}`);
    height = 0;
  }

  animate();
  return {
    status(status) {
      scene.takeStatus(status);
      animate();
    },
    progress: (event) => scene.takeEvent(event, Date.now()),
    pause: freeze,
    close() {
      closed = true;
      freeze();
    },
  };
}
