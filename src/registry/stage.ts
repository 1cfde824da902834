import type { StageContext, StageOutput } from './context.ts';
import type { RunState } from './state.ts';

export type Category = 'input' | 'review' | 'engineering' | 'qa' | 'infrastructure';
export type Verdict = 'APPROVED' | 'NEEDS_REVISION' | 'CHANGES REQUESTED';

/** What a stage makes: `prd`, `design`, `test-plan`, `summary`, `code`, `tests`, `smoke`, or a user's own document. */
export type Artifact = string;

/** What a judge judges, and an author revises. */
export type Subject = 'prd' | 'design' | 'code';

export interface Stage {
  name: string;
  label: string;
  description: string;
  category: Category;
  /** Artifacts that an earlier stage must give. */
  needs: Artifact[];
  /** A stage that gives a subject is its author. One that gives `code`, `tests`, `smoke` or `repairs` changes the tree. */
  gives: Artifact[];
  verdicts: Verdict[];
  /** Present on every stage that can reject, and so needs an author to answer it. */
  judges?: {
    subject: Subject;
    /** Stages with one check speak with one voice: `suite`, `smoke`, or a reviewer's own name. */
    check: string;
    /** It mends what its check finds, so a loop needs no other author for that check. */
    repairs?: true;
  };
  /** Why there is nothing to do, if so. */
  skipIf?: (state: RunState) => string | false;
  /** Asked after the stage has run; true ends the run as `stopped`, with `stopMessage`. */
  stopIf?: (state: RunState) => boolean;
  stopMessage?: string;
  run(context: StageContext): Promise<StageOutput>;
}
