import type { CustomStage } from '../core/plan.ts';
import type { Stage } from '../engine/stage.ts';
import { writeDocument } from './shared/documents.ts';
import { engineeringRules, reviseCode } from './shared/engineering.ts';
import { createReviewStage, recordCheckResult } from './shared/reviews.ts';

/** Makes a registry entry of a user's stage file. */
export function createCustomStage(custom: CustomStage): Stage {
  const { name, label, description, category, prompt } = custom;
  const about = { name, label, description, category, inputs: [], outputs: [], verdicts: [] };
  // The user's words are what says who this agent is.
  const role = { summary: prompt, instructions: '' };

  switch (custom.kind) {
    case 'review':
      return { ...createReviewStage(about, custom.reviews, role), category };
    case 'document':
      return {
        ...about,
        outputs: [name],
        run: (context) =>
          writeDocument(context, name, {
            role,
            reads: ['prd', 'design', 'notes', 'map', 'diff', 'findings'],
            assignment: 'Write your document.',
          }),
      };
    case 'code':
      return {
        ...about,
        outputs: ['code'],
        async run(context) {
          const { summary } = await reviseCode(context, {
            role: { ...role, instructions: engineeringRules },
            subject: label,
            assignment:
              'Do your part of this work, as your role describes it. If it needs nothing from you, submit with no change.',
          });
          return { note: summary };
        },
      };
    case 'command':
      return {
        ...about,
        verdicts: ['APPROVED', 'NEEDS_REVISION'],
        checks: { subject: 'code', check: name },
        run: async (context) =>
          recordCheckResult(
            context,
            name,
            await context.runCommand(custom.command),
            'the command passes',
          ),
      };
  }
}
