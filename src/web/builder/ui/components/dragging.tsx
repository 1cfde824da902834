import {
  DndContext,
  type DndContextProps,
  DragOverlay,
  type Modifier,
  PointerSensor,
  type PointerSensorProps,
  pointerWithin,
} from '@dnd-kit/core';
import {
  createContext,
  type JSX,
  type ReactNode,
  useContext,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from 'react';
import type { Path } from '../../editing/blocks.ts';
import { isSame } from '../../editing/paths.ts';
import { slotAt } from '../state/drop-target.ts';
import type { Held } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockTitle, toneOf } from './block-title.tsx';

/** A drag by mouse or by keyboard. `slot` is where the block would land. */
export interface Drag {
  held: Held;
  slot?: Path;
  byKeyboard?: true;
}

type DragState = [Drag | undefined, (drag: Drag | undefined) => void];

const DragContext = createContext<DragState>([undefined, () => undefined]);

export function useDrag(): DragState {
  return useContext(DragContext);
}

/** dnd-kit swallows every click for 50 ms after a drag. A new press means that the next click is a real one. */
class Sensor extends PointerSensor {
  constructor(props: PointerSensorProps) {
    super(props);
    addEventListener(
      'pointerdown',
      (event) => event.isPrimary && this['documentListeners'].removeAll(),
      { capture: true, once: true },
    );
  }
}

/** Where in the preview the pointer is, in pixels. */
const grip = { x: 20, y: 10 };

/** Keeps the preview small and at the pointer, so that it never hides the line that shows where it will land. */
const besidePointer: Modifier = ({ transform, activatorEvent: press, draggingNodeRect: box }) => {
  if (!box || !(press instanceof PointerEvent)) return transform;
  const x = transform.x + press.clientX - box.left - grip.x;
  const y = transform.y + press.clientY - box.top - grip.y;
  return { ...transform, x, y };
};

const silent = (): undefined => undefined;
const settings: DndContextProps = {
  sensors: [{ sensor: Sensor, options: { activationConstraint: { distance: 4 } } }],
  collisionDetection: pointerWithin,
  autoScroll: {
    canScroll: (element) => element.id === 'canvas',
    threshold: { x: 0, y: 0.08 },
    layoutShiftCompensation: false,
  },
  // The editor announces each edit itself, in terms of the pipeline.
  accessibility: {
    announcements: {
      onDragStart: silent,
      onDragOver: silent,
      onDragEnd: silent,
      onDragCancel: silent,
    },
    screenReaderInstructions: { draggable: '' },
    restoreFocus: false,
  },
};

/**
 * dnd-kit senses the drag, carries the preview and scrolls the canvas. The place comes from the pointer itself:
 * dnd-kit's idea of it lags a frame behind, which would misplace a quick drop.
 */
export function Dragging({ children }: { children: ReactNode }): JSX.Element {
  const editor = useEditor();
  const state = useState<Drag>();
  const [drag, setDrag] = state;
  const inHand = useRef<Held>(undefined);
  const pointer = useRef({ x: 0, y: 0 });

  useEffect(() => {
    if (drag?.byKeyboard)
      document.querySelector('.drop-before, .targeted')?.scrollIntoView({ block: 'nearest' });
  }, [drag]);

  function release(): void {
    inHand.current = undefined;
    setDrag(undefined);
  }

  // After an undo in the middle of a drag, another block may stand where the held one came from.
  useLayoutEffect(release, [editor.blocks]);

  useEffect(() => {
    function follow(event: Event): void {
      if (event instanceof PointerEvent) pointer.current = { x: event.clientX, y: event.clientY };
      const held = inHand.current;
      if (!held) return;
      const slot = slotAt(pointer.current.x, pointer.current.y, editor.blocks, held);
      if (event.type !== 'pointerup')
        return setDrag((old) => (slot && isSame(slot, old?.slot) ? old : { held, slot }));
      release();
      if (slot) editor.drop(held, slot);
    }
    const listening = new AbortController();
    for (const type of ['pointermove', 'pointerup', 'scroll'])
      addEventListener(type, follow, { capture: true, signal: listening.signal });
    return () => listening.abort();
  });

  return (
    <DndContext
      {...settings}
      onDragStart={({ active }) => {
        inHand.current = active.data.current as Held;
        setDrag({ held: inHand.current });
      }}
      onDragCancel={release}
    >
      <DragContext value={state}>{children}</DragContext>
      <DragOverlay dropAnimation={null} modifiers={[besidePointer]} className="drag-overlay">
        {drag && (
          <div
            className={`card drag-preview ${toneOf(drag.held.block, editor.project.stages)}`}
            aria-hidden
          >
            <BlockTitle block={drag.held.block} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
