import { createContext, useContext, useMemo, useState } from 'react';
import { getErrorMessage } from '../../../../core/errors.ts';
import type { ProjectView } from '../../api.ts';
import { type Block, blockAt, isGroup, listAt, type Path } from '../../editing/blocks.ts';
import { applyEdit, type Edit } from '../../editing/edit.ts';
import {
  after,
  destinationOf,
  indexOf,
  isRealMove,
  isWithin,
  parentOf,
} from '../../editing/paths.ts';
import { analyse, type Analysis, keyOf } from './analysis.ts';
import { describePlace, nameOf } from './names.ts';
import { canEnter, type Held } from './slots.ts';
import type { History } from './use-history.ts';
import type { Notices } from './use-notices.ts';

/** A block to scroll to and, with `focus`, to put the keyboard on. Each new object is a new request. */
export interface Spotlight {
  path: Path;
  focus: boolean;
}

export interface Editor extends Analysis {
  project: ProjectView;
  /** The group whose settings show, and which takes the stages that are clicked in the palette. */
  opened?: Path;
  spotlight?: Spotlight;
  open(path: Path | undefined): void;
  show(path: Path): void;
  announce(text: string): void;
  /** Adds at the end of the opened group, or of the pipeline. */
  append(block: Block): void;
  drop(held: Held, to: Path): void;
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
  const [spotlight, setSpotlight] = useState<Spotlight>();
  const opened = lastOpened && isGroup(blockAt(blocks, lastOpened)) ? lastOpened : undefined;

  function change(edit: Edit, said: string): void {
    try {
      const base = broken && edit.kind === 'replace' ? '' : history.text;
      const series = edit.kind === 'set' && edit.key === 'max' ? keyOf(edit.at) : undefined;
      history.push(applyEdit(base, edit), series);
      notices.announce(said);
    } catch (error) {
      notices.fail(getErrorMessage(error));
    }
  }

  function add(block: Block, at: Path, { focus }: { focus: boolean }): void {
    change(
      { kind: 'add', at, value: block.value },
      `Added ${nameOf(block)} at ${describePlace(blocks, at)}.`,
    );
    setSpotlight({ path: at, focus });
    if (isGroup(block) && block.blocks.length === 0) open(at);
    else if (opened && !isWithin(parentOf(at), opened)) open(undefined);
  }

  function move(block: Block, from: Path, to: Path): void {
    if (!isRealMove(from, to)) return;
    change(
      { kind: 'move', from, to },
      `Moved ${nameOf(block)} to ${describePlace(blocks, to, from)}.`,
    );
    setSpotlight({ path: destinationOf(from, to), focus: true });
    open(undefined);
  }

  return {
    ...analysis,
    project,
    opened,
    spotlight,
    open,
    announce: notices.announce,
    show: (path) => setSpotlight({ path, focus: true }),
    append(block) {
      const path = opened ?? [];
      const group = blockAt(blocks, path);
      const fits = !group || canEnter(group, path, { block });
      add(block, fits ? [...path, listAt(blocks, path).length] : after(path), { focus: false });
    },
    drop: ({ block, from }, to) =>
      from ? move(block, from, to) : add(block, to, { focus: false }),
    duplicate: (block, at) => add(block, after(at), { focus: true }),
    remove(block, at) {
      change({ kind: 'remove', at }, `Removed ${nameOf(block)}.`);
      const remaining = listAt(blocks, parentOf(at)).length - 1;
      const nearest = Math.min(indexOf(at), remaining - 1);
      setSpotlight({ path: nearest < 0 ? parentOf(at) : [...parentOf(at), nearest], focus: true });
      if (opened && !isWithin(parentOf(at), opened)) open(undefined);
    },
    set: (at, key, value) => change({ kind: 'set', at, key, value }, `Set ${key} to ${value}.`),
    startFrom({ name, text }) {
      change({ kind: 'replace', source: text }, `Started from the ${name} mode.`);
      setSpotlight({ path: [0], focus: true });
      open(undefined);
    },
  };
}
