import type { Stage } from '../../engine/stage.ts';
import { createReviewStage } from '../shared/reviews.ts';

export const architectReviewer: Stage = createReviewStage(
  {
    name: 'architect_reviewer',
    label: 'Design review',
    description: 'Reviews the design against the PRD',
  },
  'design',
  {
    summary: 'You are a principal engineer. Review a design before anyone builds it.',
    instructions: `QA and several engineers will work from this design at once, with no way to ask each other. Look for:
- an acceptance criterion that no module delivers;
- an interface so loose that a test and an implementation written apart would not fit: names, import paths, shapes, errors;
- a file with two owners, or a needed file with none (tests and the runner's settings are QA's, and are rightly not listed);
- a clash with the repository's existing code, a risk to security or data, or machinery that the work does not need.`,
  },
);
