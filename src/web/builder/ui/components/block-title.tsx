import type { JSX } from 'react';
import type { StageInfo } from '../../../../pipeline/stage-info.ts';
import { type Block, isGroup } from '../../editing/blocks.ts';
import { findStage, getBlockName } from '../state/analysis.ts';
import { useEditor } from '../state/use-editor.ts';
import { Icon, type IconName } from './icon.tsx';

/** A block's icon, label and registry name, with a line about it below. */
export function BlockTitle({ block, detail }: { block: Block; detail?: string }): JSX.Element {
  const { stages } = useEditor().project;
  const stage = isGroup(block) ? undefined : findStage(block.name, stages);
  return (
    <>
      <span className="badge">
        <Icon name={getTone(block, stages)} />
      </span>
      <span className="title">
        <span className="title-line">
          <strong>{stage?.label ?? getBlockName(block)}</strong>{' '}
          {stage && <code>{stage.name}</code>}
        </span>{' '}
        {detail && <span className="detail">{detail}</span>}
      </span>
    </>
  );
}

/** Names a block's icon, and the class that colours it. */
export function getTone(block: Block, stages: StageInfo[]): IconName {
  return isGroup(block) ? block.kind : (findStage(block.name, stages)?.category ?? 'unknown');
}
