import type { Stage } from '../../engine/stage.ts';
import { createReviewStage } from '../shared/reviews.ts';

export const pmReviewer: Stage = createReviewStage(
  {
    name: 'pm_reviewer',
    label: 'PRD review',
    description: 'Reviews the PRD against the requirement',
  },
  'prd',
  {
    summary:
      'You are a principal product manager. Review a PRD against the requirement that it came from.',
    instructions: `The team will build exactly what the PRD says. Look for:
- anything in the requirement that no criterion covers, or that a criterion contradicts;
- a criterion that no automated test could check, or that two engineers would read differently;
- scope that nobody asked for, and assumptions that would surprise the requester.
Leave design choices to the architect.`,
  },
);
