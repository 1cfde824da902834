import { isAbsolute } from 'node:path';
import { z } from 'zod';

const pathInRepository = z
  .string()
  .min(1)
  .refine(
    (path) =>
      !isAbsolute(path) && !path.split('/').some((part) => part === '..' || part === '.git'),
    {
      error: 'must be a path inside the repository, such as .env.test',
    },
  );

const grant = z.strictObject({
  ports: z
    .array(z.int().min(1).max(65535))
    .default([])
    .describe("Ports on this machine's loopback that commands may reach"),
  env: z
    .array(
      z.string().regex(/^[A-Za-z_]\w*$/, { error: "must be a variable's name, without a value" }),
    )
    .default([])
    .describe("Variables passed on from troupe's own environment"),
  files: z
    .array(pathInRepository)
    .default([])
    .describe('Ignored files or folders of the repository that commands may read'),
});
export type Grant = z.infer<typeof grant>;

/** `sandbox:`, read from flags and the user's own settings only. */
export const sandboxSettings = z.strictObject({
  mode: z.enum(['auto', 'none']).default('auto').describe('`none` runs generated code unconfined'),
  grants: z
    .record(z.string().regex(/^~?\//, { error: "must be a repository's full path" }), grant)
    .optional()
    .describe("What commands may use beyond their worktree, by the repository's path"),
});
export type SandboxSettings = z.infer<typeof sandboxSettings>;
