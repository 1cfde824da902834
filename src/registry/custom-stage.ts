import type { Category, Subject } from './stage.ts';

/** A user's `.troupe/stages/NAME.md`, as it travels in the Plan. */
export type CustomStage = {
  name: string;
  label: string;
  description: string;
  category: Category;
  prompt: string;
} & (
  | { kind: 'document' }
  | { kind: 'review'; reviews: Subject }
  | { kind: 'code' }
  | { kind: 'command'; command: string }
);
