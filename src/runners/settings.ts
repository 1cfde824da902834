import { z } from 'zod';

/** `tests:` */
export const testSettings = z.strictObject({
  timeout: z.coerce.number().positive().default(600).describe('Seconds that one run of a suite may take'),
  setup: z.string().optional().describe('A command that prepares a clean checkout, such as a build'),
});
export type TestSettings = z.infer<typeof testSettings>;
