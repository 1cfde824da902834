import { join } from 'node:path';
import { quote } from 'shell-quote';
import { packageRoot } from '../../core/paths.ts';

const startScript = join(packageRoot, 'scripts', 'start.js');
const localInstall = /\/node_modules\/(\.bin\/troupe|troupe\/dist\/troupe\.js)$/;

/** What the user types to start troupe. Neither a checkout nor a project's own install has a `troupe` on PATH. */
export function getCommandName(
  env: NodeJS.ProcessEnv = process.env,
  script: string = process.argv[1] ?? '',
): string {
  if (script === startScript) return commandInCheckout(env);
  if (!env.npm_config_user_agent || !localInstall.test(script)) return 'troupe';
  // For a package that npx has fetched by its address, the bare name would fetch whatever the registry has under it.
  return script.includes('/_npx/') ? quote(['node', script]) : 'npx troupe';
}

/** Messages made outside the CLI advise `troupe …`, in backticks. This makes that advice work here. */
export function insertCommandName(message: string): string {
  return message.replaceAll('`troupe ', () => `\`${getCommandName()} `);
}

function commandInCheckout(env: NodeJS.ProcessEnv): string {
  const inCheckout = env.INIT_CWD === packageRoot;
  const byPnpm = env.npm_config_user_agent?.startsWith('pnpm/');
  if (!inCheckout || !byPnpm) return quote(['node', startScript]);
  return env.PATH?.includes('/_npx/') ? 'npx -y pnpm start' : 'pnpm start';
}
