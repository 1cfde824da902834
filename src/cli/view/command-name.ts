import { join } from 'node:path';
import { quote } from 'shell-quote';
import { packageRoot } from '../../core/paths.ts';

const startScript = join(packageRoot, 'scripts', 'start.js');
const localInstall = /\/node_modules\/(\.bin\/troupe|troupe\/dist\/troupe\.js)$/;

/**
 * Returns the command that starts troupe here. Neither a checkout nor a project's own install puts
 * `troupe` on PATH.
 */
export function getCommandName(
  env: NodeJS.ProcessEnv = process.env,
  script: string = process.argv[1] ?? '',
): string {
  if (script === startScript) return getCheckoutCommand(env);
  if (!env.npm_config_user_agent || !localInstall.test(script)) return 'troupe';
  // If npx fetched troupe by URL, `npx troupe` would fetch another package from the registry.
  return script.includes('/_npx/') ? quote(['node', script]) : 'npx troupe';
}

/** Replaces `troupe` in a message's suggested commands with the command that works here. */
export function insertCommandName(message: string): string {
  return message.replaceAll('`troupe ', () => `\`${getCommandName()} `);
}

function getCheckoutCommand(env: NodeJS.ProcessEnv): string {
  const inCheckout = env.INIT_CWD === packageRoot;
  const byPnpm = env.npm_config_user_agent?.startsWith('pnpm/');
  if (!inCheckout || !byPnpm) return quote(['node', startScript]);
  return env.PATH?.includes('/_npx/') ? 'npx -y pnpm start' : 'pnpm start';
}
