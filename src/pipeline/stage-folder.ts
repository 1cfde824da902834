import { existsSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '../core/paths.ts';
import type { CustomStage } from '../core/plan.ts';
import { builtInStages, replaceableNames } from '../registry/index.ts';
import { readText, type TextFile } from './files.ts';
import { formatBytes, limits } from './limits.ts';
import { findName } from './names.ts';
import { createFileProblem, type Diagnostics, quote } from './problem.ts';
import { hasKind, parseStageFile, readFrontMatter } from './stage-file.ts';

export interface StageFiles {
  customStages: CustomStage[];
  /** What files named after built-in stages add to their instructions. */
  extraInstructions: Record<string, string>;
  /** Each stage's file, relative to the root. */
  files: Map<string, string>;
}

const stagesFolder = '.troupe/stages';
const markdownEnding = /\.(md|markdown)$/i;
const hiddenReadmeOrBackup = /^(\.|readme\.)|~$/i;
const validName = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_]{0,63}$/u;

const builtInNames = builtInStages.map((stage) => stage.name);

/** Names that a custom stage may not have, since its name also names its document and its check. */
const reservedNames = ['loop', 'parallel', 'requirement', 'report', 'diff', 'constructor'].concat(
  builtInStages.flatMap((stage) => [...stage.outputs, stage.checks?.check ?? stage.name]),
);

/** Reads a project's `.troupe/stages/*.md`. */
export async function readStageFiles(root: string, diagnostics: Diagnostics): Promise<StageFiles> {
  const found: StageFiles = { customStages: [], extraInstructions: {}, files: new Map() };
  let bytesRead = 0;
  for (const fileName of await listStageFileNames(root, diagnostics)) {
    const file = `${stagesFolder}/${fileName}`;
    const { text, error } = await readInsideProject(root, file);
    bytesRead += Buffer.byteLength(text);
    if (bytesRead > limits.maxStageFolderBytes) {
      const limit = formatBytes(limits.maxStageFolderBytes);
      diagnostics.problems.push(
        createFileProblem(
          stagesFolder,
          `The stage files together hold more than the limit of ${limit}.`,
        ),
      );
      break;
    }

    const name = toStageName(fileName);
    const problem = findNameError(name, found.files) ?? (error && `The file ${error}`);
    if (problem) {
      diagnostics.problems.push(createFileProblem(file, problem));
      continue;
    }
    found.files.set(name, file);
    const isOwnStage = replaceableNames.includes(name) && hasKind(name, text);
    if (builtInNames.includes(name) && !isOwnStage)
      found.extraInstructions[name] = readExtraInstructions(name, text, file, diagnostics);
    else found.customStages.push(parseStageFile(name, text, file, diagnostics));
  }
  return found;
}

async function listStageFileNames(root: string, diagnostics: Diagnostics): Promise<string[]> {
  if (!existsSync(join(root, stagesFolder, '/'))) return [];
  const names = (await readdir(join(root, stagesFolder)))
    .filter((name) => !hiddenReadmeOrBackup.test(name))
    .sort();
  if (names.length > limits.maxStageFiles) {
    diagnostics.problems.push(
      createFileProblem(
        stagesFolder,
        `The folder has more than the limit of ${limits.maxStageFiles} files.`,
      ),
    );
    return [];
  }
  for (const name of names.filter((name) => !markdownEnding.test(name))) {
    diagnostics.warnings.push(
      createFileProblem(
        `${stagesFolder}/${name}`,
        "This is not read: a stage file's name ends in .md.",
      ),
    );
  }
  return names.filter((name) => markdownEnding.test(name));
}

function toStageName(fileName: string): string {
  const typed = fileName
    .replace(markdownEnding, '')
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  return findName(typed, builtInNames) ?? typed;
}

/**
 * Reads a file unless it links outside the project. The text goes to a model, so a cloned
 * repository must not reach the user's private files.
 */
async function readInsideProject(root: string, file: string): Promise<TextFile> {
  const path = join(root, file);
  if (existsSync(path) && !isWithin(realpathSync(path), realpathSync(root))) {
    return { text: '', error: 'is a link that leads out of the project. Put a copy here instead.' };
  }
  return readText(path);
}

function findNameError(name: string, files: Map<string, string>): string | undefined {
  const duplicate = findName(name, [...files.keys()]);
  if (duplicate) return `This file and ${files.get(duplicate)} name the same stage. Keep one.`;
  if (builtInNames.includes(name)) return undefined;
  if (!validName.test(name)) {
    return `${quote(name)} cannot name a stage. Rename the file with up to 64 letters, digits and underscores.`;
  }
  return (
    findName(name, reservedNames) &&
    `${quote(name)} has another meaning in troupe. Rename the file, as in ${name}_stage.md.`
  );
}

function readExtraInstructions(
  name: string,
  text: string,
  file: string,
  diagnostics: Diagnostics,
): string {
  const { fields, body, report } = readFrontMatter(text, file, diagnostics);
  const onlyAdds = `'${name}' is built in, so this file only adds to its instructions`;
  if (fields.command !== undefined) {
    report.problem(
      ['command'],
      `${onlyAdds}. Rename it to make a stage that runs a command.`,
      'key',
    );
  } else if (Object.keys(fields).length > 0) {
    report.warning([], `${onlyAdds}; the front matter has no effect.`);
  } else if (text.trim() === '') {
    report.warning([], `${onlyAdds}, and it is empty.`);
  }
  return body;
}
