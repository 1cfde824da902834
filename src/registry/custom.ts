import type { CustomStage } from './custom-stage.ts';
import { writeDocument } from './shared/documents.ts';
import { engineeringRules, reviseCode } from './shared/engineering.ts';
import { judgeCheck, reviewStage } from './shared/reviews.ts';
import type { Stage } from './stage.ts';

/** Makes a registry entry of a user's stage file. */
export function stageOf(custom: CustomStage): Stage {
  const { name, label, description, category, prompt } = custom;
  const about = { name, label, description, category, needs: [], gives: [], verdicts: [] };
  // A small model gets the brief alone, so the user's words must be in it.
  const role = { brief: prompt, instructions: '' };

  switch (custom.kind) {
    case 'review':
      return { ...reviewStage(about, custom.reviews, role), category };
    case 'document':
      return {
        ...about,
        gives: [name],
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
        gives: ['code'],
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
        judges: { subject: 'code', check: name },
        run: async (context) =>
          judgeCheck(context, name, await context.runCommand(custom.command), 'the command passes'),
      };
  }
}
