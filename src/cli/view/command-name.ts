import { join } from 'node:path';
import { quote } from 'shell-quote';
import { packageRoot } from '../../paths.ts';

/** What the user types to start troupe: a checkout has no `troupe` on PATH, and may have no pnpm either. */
export function commandName(env: NodeJS.ProcessEnv = process.env, script: string | undefined = process.argv[1]): string {
  const startScript = join(packageRoot, 'scripts', 'start.js');
  if (script !== startScript) return 'troupe';

  const inCheckout = env.INIT_CWD === packageRoot;
  const byPnpm = env.npm_config_user_agent?.startsWith('pnpm/');
  if (!inCheckout || !byPnpm) return quote(['node', startScript]);
  return env.PATH?.includes('/_npx/') ? 'npx -y pnpm start' : 'pnpm start';
}

/** Messages made outside the CLI advise `troupe …`, in backticks. This makes that advice work here. */
export function withCommandName(message: string): string {
  return message.replaceAll('`troupe ', () => `\`${commandName()} `);
}
