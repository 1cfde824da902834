// The package's `prepare` script. A global install runs it without having installed the build's
// tools.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildIfStale, root } from './stale.js';

if (!existsSync(join(root, 'node_modules', 'esbuild'))) {
  // npm would leave a link to its temporary clone, and then delete the clone.
  if (basename(root).startsWith('git-clone')) {
    console.error(
      'npm cannot build a git URL for a global install. Run `npm pack URL`, and install the file that it writes.',
    );
    process.exit(1);
  }
  const env = { ...process.env, npm_config_global: 'false' };
  execFileSync('npx', ['-y', 'pnpm', 'install', '--frozen-lockfile', '--ignore-scripts'], {
    cwd: root,
    env,
    stdio: ['ignore', 2, 2],
  });
}
buildIfStale();
