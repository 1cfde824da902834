import { buildIfStale } from './stale.js';

buildIfStale();
// pnpm starts scripts in the package's folder, but the user's paths are relative to where they
// typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
await import('../dist/troupe.js');
