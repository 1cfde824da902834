import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, fingerprint } from '../git/checkouts.ts';
import { call, shell, submit } from '../support/model-server.ts';
import { projects } from '../support/projects.ts';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { git, useWorld, writeFiles } from '../support/troupe.ts';

const world = useWorld();
const { manifest, tests, sourceFile, wrong } = projects.node;

slow(test)(
  'a run on an odd repository pauses on its failing test, fixes it on retry, and leaves all else byte for byte',
  async () => {
    const dos = wrong[sourceFile].replaceAll('\n', '\r\n');
    const origin = world.repository({
      ...manifest,
      ...tests,
      [sourceFile]: dos,
      'AGENTS.md': 'Keep it small.',
      'données à moi.bin': Buffer.from([0, 255]),
    });
    symlinkSync('AGENTS.md', join(origin, 'CLAUDE.md'));
    git(
      origin,
      '-c',
      'protocol.file.allow=always',
      'submodule',
      'add',
      '--quiet',
      world.repository({ 'lib.txt': 'lib' }),
      'vendor/lib',
    );
    commitAll(origin);
    const repo = join(world.folder(), 'mon dépôt');
    git(
      world.root,
      '-c',
      'protocol.file.allow=always',
      'clone',
      '--quiet',
      '--depth=1',
      '--recurse-submodules',
      `file://${origin}`,
      repo,
    );
    git(repo, 'switch', '--detach');
    writeFiles(repo, { 'staged.txt': '', 'untracked.txt': '' });
    git(repo, 'add', 'staged.txt');
    const before = fingerprint(repo);

    const fix = [
      call('edit_file', { path: sourceFile, old: 'a - b', new: 'a + b' }),
      shell('echo x > vendor/lib/lib.txt'),
    ];
    const script = team({
      senior_engineer: ({ turn }) => [
        ...(turn === 0 ? fix : []),
        submit({ summary: 'Add where it subtracted' }),
      ],
    });
    const refused = await world.run(script, { args: ['--repo', repo, '--mode', 'edit'] });
    expect(refused.exitCode).toBe(2);
    expect(refused.stderr).toMatch(/staged.txt[\s\S]*--from-head/);

    const paused = await world.run(script, {
      args: ['--repo', repo, '--mode', 'edit', '--from-head'],
    });
    expect(paused.exitCode).toBe(3);
    expect(paused.requests).toHaveLength(0);
    expect(paused.stderr).toMatch(/adds two numbers[\s\S]*--fix-failing/);

    const { exitCode, status } = await paused.next('retry', '--fix-failing', '--json');
    expect(exitCode).toBe(0);
    expect(status.outcome).toBe('green');
    expect(paused.requests[0].prompt).toContain('Keep it small.');
    expect(git(repo, 'log', '--format=%s', '--numstat', `HEAD..${status.branch}`)).toBe(
      `Add where it subtracted\n\n1\t1\t${sourceFile}`,
    );
    expect(fingerprint(repo)).toEqual(before);
  },
);
