import { maxCallsAhead, randomCrashes, runThroughCrashes } from '../support/crashes.ts';
import { slow } from '../support/slow.ts';
import { useWorld } from '../support/troupe.ts';

const world = useWorld();

slow(test)(
  'a TDD run that loses its command, its server and both ends as an undisturbed one does',
  async () => {
    const { result: undisturbed } = await runThroughCrashes(world, 'undisturbed', []);
    expect(undisturbed).toMatchObject({
      outcome: 'green',
      branches: 1,
      replies: undisturbed.calls,
      lostReplies: [],
      worktrees: [],
    });
    expect(undisturbed.stages).toContain('reviewer:CHANGES REQUESTED');

    // The last calls are left out, so that the run is sure to be there still when each crash comes.
    const crashes = randomCrashes({ seed: 4, count: 3, calls: undisturbed.calls - maxCallsAhead });
    const { result, struck, repeatedCalls } = await runThroughCrashes(world, 'crashed', crashes);
    expect(result).toEqual(undisturbed);
    expect(struck).toBe(3);
    // One agent works at a time, so a crash finds at most one call in flight.
    expect(repeatedCalls).toBeLessThanOrEqual(3);
  },
);
