import { z } from 'zod';

/** `sandbox:`, read from flags and the user's own settings only. */
export const sandboxSettings = z.strictObject({
  mode: z.enum(['auto', 'none']).default('auto').describe('`none` runs generated code unconfined'),
});
export type SandboxSettings = z.infer<typeof sandboxSettings>;
