import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { folderWith, serve, write } from '../sandbox/support.ts';

export const token = 'registry-token-SECRET';

/** Gives the user a home folder with these settings files, and a cache of their own. */
export function useHome(files) {
  for (const name of Object.keys(process.env))
    if (/^(npm_config_|PIP_|UV_|GO[A-Z]*PROXY|CARGO_HOME|XDG_CONFIG)/i.test(name))
      Reflect.deleteProperty(process.env, name);
  const { HOME } = process.env;
  const home = folderWith(files);
  process.env.PYENV_ROOT ??= join(HOME, '.pyenv');
  process.env.RUSTUP_HOME ??= join(HOME, '.rustup');
  Object.assign(process.env, { HOME: home, XDG_CACHE_HOME: join(home, '.cache') });
  return home;
}

/** Makes a registry on the loopback, which wants a token, the user's npm mirror. Each package is its files. */
export async function useRegistry(packages) {
  const tarballs = Object.fromEntries(
    Object.entries(packages).map(([name, files]) => {
      const root = folderWith();
      const manifest = { name, version: '1.0.0', ...files['package.json'] };
      write(join(root, 'package'), {
        'index.js': `module.exports = '${name}'`,
        ...files,
        'package.json': manifest,
      });
      return [name, execFileSync('tar', ['-cz', '-C', root, 'package'])];
    }),
  );
  const registry = await serve((request, response) => {
    const [, , name, isTarball] = request.url.split('/');
    if (request.headers.authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    if (!tarballs[name]) return response.writeHead(404).end('{}');
    if (isTarball) return response.end(tarballs[name]);
    const shasum = createHash('sha1').update(tarballs[name]).digest('hex');
    const dist = { tarball: `${registry.url}/npm/${name}/-/${name}-1.0.0.tgz`, shasum };
    const release = { name, version: '1.0.0', ...packages[name]['package.json'], dist };
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({ name, 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': release } }),
    );
  });
  const npmrc = `registry=${registry.url}/npm/\n//127.0.0.1:${registry.port}/npm/:_authToken=${token}\n`;
  return { ...registry, home: useHome({ '.npmrc': npmrc }) };
}
