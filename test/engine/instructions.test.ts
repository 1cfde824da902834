import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createSkillTool } from '../../src/engine/extensions/skills.ts';
import { useEngine } from '../support/engine.ts';
import { call, shell, submit, write } from '../support/model-server.ts';
import { inTurn, team } from '../support/team.ts';
import { git, writeFiles } from '../support/troupe.ts';

const engine = useEngine();
const stages = ['senior_engineer'];
const run = (options, ...replies) =>
  engine.run(team({ senior_engineer: inTurn(...replies, [submit()]) }), { stages, ...options });
/** Enough files that none is quoted for being in a small repository. */
const filler = Object.fromEntries(
  Array.from({ length: 40 }, (_, index) => [`data/${index}.txt`, '']),
);

test('imports and links are followed, each once, but not into code, a secret or out of the repository', async () => {
  const outside = engine.folder({ 'notes.md': 'RULE-outside' });
  const cwd = engine.repository({
    ...filler,
    'AGENTS.md': `RULE-root. See @docs/style.md. Not \`@docs/code.md\`, @.env, @${outside}/notes.md or @../notes.md`,
    'docs/style.md': 'RULE-style @deeper.md @../AGENTS.md',
    'docs/deeper.md': 'RULE-deeper',
    'docs/code.md': 'RULE-code',
    '.env': 'RULE-secret',
    '.claude/rules/all.md': 'RULE-all',
  });
  symlinkSync('AGENTS.md', join(cwd, 'CLAUDE.md'));
  symlinkSync(join(outside, 'notes.md'), join(cwd, '.claude/CLAUDE.md'));
  git(cwd, 'add', '--all');
  git(cwd, 'commit', '--message', 'Link');
  const { requests } = await run({ cwd });
  expect(requests[0].prompt.match(/RULE-\w+/g).sort()).toEqual([
    'RULE-all',
    'RULE-deeper',
    'RULE-root',
    'RULE-style',
  ]);
});

test("a folder's instructions and a rule's arrive with the first file that they apply to", async () => {
  const files = {
    ...filler,
    'api/AGENTS.md': 'RULE-api',
    'api/a.txt': 'a',
    'web/CLAUDE.md': 'RULE-web',
    'web/b.txt': 'b',
    'cli/AGENTS.md': 'RULE-cli',
    '.claude/rules/sql.md': '---\npaths: **/*.sql\n---\nRULE-sql',
  };
  const read = call('read_file', { path: 'api/a.txt' });
  const { requests } = await run(
    { files, requirement: 'Change web/b.txt' },
    [read, read],
    [write('db/1.sql', ''), submit()],
  );
  expect(requests.map(({ last }) => [...new Set(last.match(/RULE-\w+/g))])).toEqual([
    ['RULE-web'],
    ['RULE-api'],
    ['RULE-sql'],
  ]);
});

test('a skill is offered by its description, loaded on use, and its script runs in the sandbox', async () => {
  const files = {
    '.claude/skills/release/SKILL.md':
      '---\r\nname: release\r\ndescription: Use when: cutting a release\r\n---\r\nRun bump.sh.',
    '.claude/skills/release/bump.sh': 'echo bumped',
    '.agents/skills/deploy/SKILL.md':
      '---\ndescription: Deploys\ndisable-model-invocation: true\n---\n',
  };
  const { requests } = await run({ files }, [
    call('load_skill', { name: 'release' }),
    shell('sh .claude/skills/release/bump.sh'),
  ]);
  expect(requests[0].prompt).toContain('- release: Use when: cutting a release');
  expect(requests[0].prompt).not.toMatch(/Run bump|Deploys/);
  expect(requests[1].last).toMatch(
    /^Run bump.sh.[\s\S]*are in .claude\/skills\/release[\s\S]*bumped/,
  );
});

test("a user's skill is copied to where commands can see it, less its secrets", async () => {
  const [real, scratch] = [engine.folder(), engine.folder()];
  writeFiles(real, { 'scripts/a.sh': '', '.env': '' });
  const folder = join(engine.folder(), 'linked');
  symlinkSync(real, folder);
  const tool = createSkillTool([{ name: 'mine', body: '', folder }]);
  const [{ text }] = await tool.parse('{"name":"mine"}').run({ checkout: { shell: { scratch } } });
  expect(readdirSync(/are in (\S+)\. /.exec(text)[1], { recursive: true })).toEqual([
    'scripts',
    'scripts/a.sh',
  ]);
});
