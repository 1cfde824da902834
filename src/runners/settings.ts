import { z } from 'zod';

const runnerNames = [
  'node',
  'jest',
  'vitest',
  'mocha',
  'pytest',
  'go',
  'cargo',
  'maven',
  'junit',
] as const;
type RunnerName = (typeof runnerNames)[number];

const otherSpellings: Record<string, RunnerName> = {
  'node:test': 'node',
  'node-test': 'node',
  unittest: 'pytest',
  'go test': 'go',
  'cargo test': 'cargo',
  mvn: 'maven',
};

const runnerName = z.preprocess(
  (name) =>
    typeof name === 'string' ? (otherSpellings[name.toLowerCase()] ?? name.toLowerCase()) : name,
  z.enum(runnerNames),
);
const innerPath = z
  .string()
  .regex(
    /^(?!\/)(?!(.*\/)?\.\.(\/|$)).+$/,
    'must be a relative path that stays inside the repository',
  );

const suiteFields = {
  runner: runnerName
    .optional()
    .describe('The test runner, where it cannot be told from the command or the repository'),
  command: z
    .string()
    .trim()
    .min(1)
    .optional()
    .describe('The command that runs the tests, such as `npm test` or `pytest -q`'),
  report: innerPath
    .optional()
    .describe('The JUnit XML that the command writes, as a path or a glob; for any other runner'),
};

const suiteSettings = z.strictObject({
  dir: innerPath.optional().describe('The folder in which the command runs; the root by default'),
  ...suiteFields,
});
export type SuiteSettings = z.infer<typeof suiteSettings>;

/** `tests:` */
export const testSettings = z.strictObject({
  timeout: z.number().positive().default(600).describe('Seconds that one run of a suite may take'),
  setup: z
    .string()
    .optional()
    .describe('A command that prepares a clean checkout, such as a build'),
  ...suiteFields,
  suites: z
    .array(suiteSettings)
    .optional()
    .describe('Every suite of the repository, in place of detection'),
});
export type TestSettings = z.infer<typeof testSettings>;
