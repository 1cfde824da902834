import { z } from 'zod';

/** `github:` */
export const githubSettings = z.strictObject({
  repo: z.string().optional().describe('OWNER/NAME of the repository for --issue, --pr and watch'),
  label: z.string().default('troupe').describe('The label that asks the watcher for a run'),
});
export type GithubSettings = z.infer<typeof githubSettings>;
