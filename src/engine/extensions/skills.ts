import { cp, mkdtemp, readdir, readFile, realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, join, posix } from 'node:path';
import { z } from 'zod';
import { defineTool, type Tool, ToolError } from '../../agents/tools/tool.ts';
import { isSecretFile } from '../../core/secrets.ts';
import { collapseWhitespace, getFirstLine, truncate } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { splitFrontMatter } from './front-matter.ts';

/** Instructions for one kind of work, with any scripts beside them, as in the Agent Skills format. */
export interface Skill {
  name: string;
  description: string;
  body: string;
  /** Relative to the root for the repository's skills, and absolute for the user's. */
  folder: string;
}

const repositorySkill = /^\.(agents|claude|github)\/skills\/[^/]+\/SKILL\.md$/;
const userFolders = ['.agents/skills', '.claude/skills'];
const maxSkills = 100;
const maxFileBytes = 500_000;
const maxBodyLength = 50_000;

/** The repository's skills at `commit`, and then the user's. The first of each name counts. */
export async function readSkills(store: Store, commit: string): Promise<Skill[]> {
  const entries = (await store.listEntries(commit)).filter(({ path }) =>
    repositorySkill.test(path),
  );
  const [own, users] = await Promise.all([
    store.readSmallTexts(entries, maxFileBytes),
    Promise.all(userFolders.map((folder) => readUserSkills(join(homedir(), folder)))),
  ]);
  const skills = [
    ...own.flatMap(({ path, text }) => toSkill(posix.dirname(path), text)),
    ...users.flat(),
  ];
  return skills
    .filter(({ name }, index) => skills.findIndex((other) => other.name === name) === index)
    .slice(0, maxSkills);
}

/** The prompt's section that offers the skills. A skill's body is loaded only on use. */
export function describeSkills(skills: Skill[]): string {
  if (skills.length === 0) return '';
  const lines = skills.map(({ name, description }) => `- ${name}: ${description}`);
  return [
    '# Skills',
    'Before you do work that one of these covers, read it with `load_skill`.',
    ...lines,
  ].join('\n');
}

export function createSkillTool(skills: Skill[]): Tool {
  return defineTool({
    name: 'load_skill',
    description: 'Read one of the skills that the task lists.',
    parameters: z.object({ name: z.string().trim().min(1) }),
    effect: 'reads',
    describe: ({ name }) => `loading the skill ${name}`,
    async run({ name }, { checkout }) {
      const skill = skills.find((each) => each.name === name);
      if (!skill)
        throw new ToolError(
          `There is no skill '${name}'. There are: ${skills.map((each) => each.name).join(', ')}.`,
        );
      const folder = posix.isAbsolute(skill.folder)
        ? await copyForCommands(skill.folder, checkout.shell.scratch)
        : skill.folder;
      return `${truncate(skill.body, maxBodyLength)}\n\n[The skill's files are in ${folder}. Use \`run\` to read or run them.]`;
    },
  });
}

async function readUserSkills(parent: string): Promise<Skill[]> {
  const names = await readdir(parent).catch(() => []);
  const skills = names.sort().map(async (name) => {
    const text = await readFile(join(parent, name, 'SKILL.md'), 'utf8').catch(() => '');
    return toSkill(join(parent, name), text);
  });
  return (await Promise.all(skills)).flat();
}

function toSkill(folder: string, text: string): Skill[] {
  const { fields, body } = splitFrontMatter(text);
  const { name = basename(folder), description, 'disable-model-invocation': isManual } = fields;
  if (typeof description !== 'string' || String(isManual) === 'true') return [];
  const shorten = (value: string, length: number): string =>
    getFirstLine(collapseWhitespace(value), length);
  return [
    { name: shorten(String(name), 64), description: shorten(description, 1024), body, folder },
  ];
}

/** Copies a user's skill to where commands can see it, since the sandbox hides the home folder. */
async function copyForCommands(folder: string, scratch: string): Promise<string> {
  const copy = await mkdtemp(join(scratch, 'skill-'));
  // Links inside it stay links, so nothing beyond the folder is copied.
  const filter = (path: string): boolean =>
    !isSecretFile(basename(path)) && basename(path) !== '.git';
  await cp(await realpath(folder), copy, { recursive: true, verbatimSymlinks: true, filter });
  return copy;
}
