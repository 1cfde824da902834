import { createContext, useContext, useMemo, useState } from 'react';
import { getErrorMessage } from '../../../../core/errors.ts';
import type { ProjectView } from '../../api.ts';
import {
  type Block,
  getBlock,
  getBlocksInGroup,
  getDestination,
  getIndex,
  getNextPath,
  getParentPath,
  isGroup,
  isRealMove,
  isWithin,
  type Path,
} from '../../editing/blocks.ts';
import { applyEdit, type Edit } from '../../editing/edit.ts';
import { analyse, type Analysis, describePosition, getBlockName, toPathKey } from './analysis.ts';
import { canEnter, type DraggedBlock } from './slots.ts';
import type { History } from './use-history.ts';
import type { Notices } from './use-notices.ts';

/**
 * A request to scroll to a block and, with `focus`, to focus it. Each new object is a new request.
 */
export interface RevealRequest {
  path: Path;
  focus: boolean;
}

export interface Editor extends Analysis {
  project: ProjectView;
  /** The group whose settings show, and which takes the stages that are clicked in the palette. */
  opened?: Path;
  reveal?: RevealRequest;
  open(path: Path | undefined): void;
  show(path: Path): void;
  announce(text: string): void;
  /** Adds at the end of the opened group, or of the pipeline. */
  append(block: Block): void;
  drop(dragged: DraggedBlock, to: Path): void;
  duplicate(block: Block, at: Path): void;
  remove(block: Block, at: Path): void;
  set(at: Path, key: 'max' | 'until', value: number | string): void;
  startFrom(mode: ProjectView['modes'][number]): void;
}

export const EditorContext = createContext<Editor | undefined>(undefined);

export function useEditor(): Editor {
  return useContext(EditorContext) as Editor;
}

/** What the user can do to the pipeline, whether by mouse or by keyboard. */
export function useEditorState(project: ProjectView, history: History, notices: Notices): Editor {
  const analysis = useMemo(() => analyse(history.text, project), [history.text, project]);
  const { blocks, broken } = analysis;
  const [lastOpened, open] = useState<Path>();
  const [reveal, setReveal] = useState<RevealRequest>();
  const opened = lastOpened && isGroup(getBlock(blocks, lastOpened)) ? lastOpened : undefined;

  function change(edit: Edit, announcement: string): void {
    try {
      const base = broken && edit.kind === 'replace' ? '' : history.text;
      const series = edit.kind === 'set' && edit.key === 'max' ? toPathKey(edit.at) : undefined;
      history.push(applyEdit(base, edit), series);
      notices.announce(announcement);
    } catch (error) {
      notices.fail(getErrorMessage(error));
    }
  }

  function add(block: Block, at: Path, { focus }: { focus: boolean }): void {
    change(
      { kind: 'add', at, value: block.value },
      `Added ${getBlockName(block)} at ${describePosition(blocks, at)}.`,
    );
    setReveal({ path: at, focus });
    if (isGroup(block) && block.blocks.length === 0) open(at);
    else if (opened && !isWithin(getParentPath(at), opened)) open(undefined);
  }

  function move(block: Block, from: Path, to: Path): void {
    if (!isRealMove(from, to)) return;
    change(
      { kind: 'move', from, to },
      `Moved ${getBlockName(block)} to ${describePosition(blocks, to, from)}.`,
    );
    setReveal({ path: getDestination(from, to), focus: true });
    open(undefined);
  }

  return {
    ...analysis,
    project,
    opened,
    reveal,
    open,
    announce: notices.announce,
    show: (path) => setReveal({ path, focus: true }),
    append(block) {
      const path = opened ?? [];
      const group = getBlock(blocks, path);
      const fits = !group || canEnter(group, path, { block });
      add(block, fits ? [...path, getBlocksInGroup(blocks, path).length] : getNextPath(path), {
        focus: false,
      });
    },
    drop: ({ block, from }, to) =>
      from ? move(block, from, to) : add(block, to, { focus: false }),
    duplicate: (block, at) => add(block, getNextPath(at), { focus: true }),
    remove(block, at) {
      change({ kind: 'remove', at }, `Removed ${getBlockName(block)}.`);
      const remaining = getBlocksInGroup(blocks, getParentPath(at)).length - 1;
      const nearest = Math.min(getIndex(at), remaining - 1);
      setReveal({
        path: nearest < 0 ? getParentPath(at) : [...getParentPath(at), nearest],
        focus: true,
      });
      if (opened && !isWithin(getParentPath(at), opened)) open(undefined);
    },
    set: (at, key, value) => change({ kind: 'set', at, key, value }, `Set ${key} to ${value}.`),
    startFrom({ name, text }) {
      change({ kind: 'replace', source: text }, `Started from the ${name} mode.`);
      setReveal({ path: [0], focus: true });
      open(undefined);
    },
  };
}
