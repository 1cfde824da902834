import type { Role, Stage } from '../../engine/stage.ts';

const role: Role = {
  summary:
    'You are an engineering lead. Mark each module of a design as "junior" or "senior" work.',
  instructions: `Junior modules may go to a smaller, cheaper model, which follows a clear interface well and copes badly with ambiguity.
- "junior": fully specified and mostly new code, of a kind that is written every day: parsing, validation, CRUD, formatting.
- "senior": subtle algorithms, concurrency, security, data migration, or changes to existing code that much else relies on.
The design and the list of files are usually enough to check the architect's choice. When in doubt choose "senior", since a failed attempt costs more than the saving.`,
};

export const tierReview: Stage = {
  name: 'tier_review',
  label: 'Tier review',
  description: 'Confirms each module as junior or senior work, if the two have different models',
  category: 'review',
  inputs: [],
  outputs: [],
  verdicts: [],
  async run(context) {
    if (context.state.modules.length === 0)
      return { note: 'with no design, the work is one module' };
    if (!context.step.hasTiers) return { note: 'both tiers have the same model' };
    const confirmed = await context.runReadOnlyAgent('tiers', {
      role,
      reads: ['design', 'map'],
      assignment: 'Submit the tier of every module.',
    });
    const tiers = new Map(confirmed.modules.map(({ name, tier }) => [name, tier]));
    const modules = context.state.modules.map((module) => ({
      ...module,
      tier: tiers.get(module.name) ?? module.tier,
    }));
    context.update({ modules });
    const juniors = modules.filter((module) => module.tier === 'junior').length;
    return { note: `${juniors} junior, ${modules.length - juniors} senior` };
  },
};
