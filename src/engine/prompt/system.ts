import { joinParagraphs } from '../../core/text.ts';
import type { Role } from '../stage.ts';

const setting = `You are one of a team of agents that turns a requirement into a tested git branch, with no person watching.
The task's message holds what you are likely to need, so use the tools only for what it lacks. Paths are relative to the repository's root. A word that starts with REDACTED_ stands for a secret: leave it as it is, and the file keeps the secret.`;

const asWriter = `Every reply costs time: put all your writes and edits, and then \`submit\`, in one reply where you can. They take effect in order. Run commands only when you need the answer to continue. The engine commits your work, file modes included, and runs the tests itself; files that git ignores, build output and very large files are not kept.`;

const asReader =
  'You cannot change the repository. Only what you pass to `submit` counts, so write nothing outside it.';

/** The system prompt, and the part that says who the agent is. `extra` is what the user has added to this stage's instructions. */
export function composeSystemPrompt(
  role: Role,
  mayWrite: boolean,
  extra: string | undefined,
): { system: string; role: string } {
  const additions = extra ? `This project adds:\n${extra}` : '';
  return {
    system: joinParagraphs(
      role.summary,
      role.instructions,
      additions,
      `${setting}\n${mayWrite ? asWriter : asReader}`,
    ),
    role: joinParagraphs(role.summary, additions),
  };
}
