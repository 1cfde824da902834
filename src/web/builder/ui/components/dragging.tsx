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
import { isSamePath, type Path } from '../../editing/blocks.ts';
import { type DraggedBlock, findSlotAt } from '../state/slots.ts';
import { useEditor } from '../state/use-editor.ts';
import { BlockTitle, getTone } from './block-title.tsx';

/** A drag by mouse or by keyboard. `slot` is where the block would land. */
export interface Drag {
  dragged: DraggedBlock;
  slot?: Path;
  byKeyboard?: true;
}

type DragState = [Drag | undefined, (drag: Drag | undefined) => void];

const DragContext = createContext<DragState>([undefined, () => undefined]);

export function useDrag(): DragState {
  return useContext(DragContext);
}

/**
 * A pointer sensor that allows a click right after a drag. dnd-kit blocks every click for 50 ms,
 * but a new press means that the next click is real.
 */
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
const pointerOffset = { x: 20, y: 10 };

/**
 * Keeps the preview small and at the pointer, so that it never hides the line that shows where it
 * will land.
 */
const keepAtPointer: Modifier = ({ transform, activatorEvent: press, draggingNodeRect: box }) => {
  if (!box || !(press instanceof PointerEvent)) return transform;
  const x = transform.x + press.clientX - box.left - pointerOffset.x;
  const y = transform.y + press.clientY - box.top - pointerOffset.y;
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
 * Provides dragging. dnd-kit detects the drag, moves the preview and scrolls the canvas. The drop
 * position comes from the pointer itself: dnd-kit's is a frame late, which would misplace a quick
 * drop.
 */
export function DragProvider({ children }: { children: ReactNode }): JSX.Element {
  const editor = useEditor();
  const state = useState<Drag>();
  const [drag, setDrag] = state;
  const draggedRef = useRef<DraggedBlock>(undefined);
  const pointer = useRef({ x: 0, y: 0 });

  useEffect(() => {
    if (drag?.byKeyboard)
      document.querySelector('.drop-before, .targeted')?.scrollIntoView({ block: 'nearest' });
  }, [drag]);

  function release(): void {
    draggedRef.current = undefined;
    setDrag(undefined);
  }

  // After an undo during a drag, another block may be where the dragged one came from.
  useLayoutEffect(release, [editor.blocks]);

  useEffect(() => {
    function follow(event: Event): void {
      if (event instanceof PointerEvent) pointer.current = { x: event.clientX, y: event.clientY };
      const dragged = draggedRef.current;
      if (!dragged) return;
      const slot = findSlotAt(pointer.current.x, pointer.current.y, editor.blocks, dragged);
      if (event.type !== 'pointerup')
        return setDrag((old) => (slot && isSamePath(slot, old?.slot) ? old : { dragged, slot }));
      release();
      if (slot) editor.drop(dragged, slot);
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
        draggedRef.current = active.data.current as DraggedBlock;
        setDrag({ dragged: draggedRef.current });
      }}
      onDragCancel={release}
    >
      <DragContext value={state}>{children}</DragContext>
      <DragOverlay dropAnimation={null} modifiers={[keepAtPointer]} className="drag-overlay">
        {drag && (
          <div
            className={`card drag-preview ${getTone(drag.dragged.block, editor.project.stages)}`}
            aria-hidden
          >
            <BlockTitle block={drag.dragged.block} />
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
