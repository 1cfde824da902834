import type { Role, Stage, StageContext } from '../../engine/stage.ts';
import { recordCheckResult } from '../shared/reviews.ts';
import { findSmokeCheckProblem } from '../shared/testing.ts';

const role: Role = {
  summary:
    'You are a release engineer. Write one shell command that starts the program as its user would and checks the result.',
  instructions: `Unit tests can pass while the program does not even start. Your smoke check goes in through the front door: run the command-line tool, start the server and send it a request, or import the library by its public path. Then check one or two real results.
- Submit it as \`command\`. It runs with bash from the root of a clean checkout, with the dependencies installed (\`python\` and \`node\` see them), a temporary folder, and no network but a private loopback. If it needs more than a line, write a script in a new file under scripts/ and name that in the command.
- It must exit 0 only if the program works. The engine also runs it with the source code removed, where it must fail.
- It must end by itself within seconds: poll for a server to be ready, and stop it afterwards.
- Give \`start\`: the one line with which a user starts the program once its dependencies are installed, with any build that it needs. The user is shown it.
- If it has web pages, list the main ones in \`pages\`, as \`start\` serves them: http://localhost:3000/. After your command, the engine runs \`start\` in another clean checkout and opens each in Chromium. An error in the console fails the check, and the reviewer gets screenshots. So your command needs no browser.
- Do not run the test suite, and do not change the source code. If the program is broken, let your check fail and an engineer will fix it.`,
};

export const deployTester: Stage = {
  name: 'deploy_tester',
  label: 'Smoke check',
  description:
    'Writes a smoke check that starts the program as its user would; the engine runs it on a clean checkout',
  category: 'infrastructure',
  inputs: [],
  outputs: ['smoke'],
  verdicts: ['APPROVED', 'NEEDS_REVISION'],
  checks: { subject: 'code', check: 'smoke' },
  skipIf: ({ brief }) => brief?.size === 'small' && 'the change is small',
  async run(context) {
    // A check that may be rewritten each round until it passes would check nothing.
    if (!context.state.smoke || (await context.runSmoke()).alwaysPasses) {
      await context.runWritingAgent({
        role,
        access: 'smoke',
        intent: 'create',
        reads: ['prd', 'design', 'map', 'sources'],
        subject: 'Add a smoke check',
        assignment: 'Write the smoke check.',
        validate: async (candidate) =>
          (await findSmokeCheckProblem(candidate)) ?? askForPages(candidate),
      });
    }
    return recordCheckResult(context, 'smoke', await context.runSmoke(), 'the smoke check passes');
  },
};

async function askForPages(context: StageContext): Promise<string | undefined> {
  if (!(await context.runSmoke()).lacksPages) return undefined;
  return 'This work has web pages. Submit again with `start` and `pages`, or with `pages: []` if the program serves none.';
}
