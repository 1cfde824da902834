import { existsSync, realpathSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import type { CustomStage } from '../../core/plan.ts';
import { builtInStages } from '../../registry/index.ts';
import { formatBytes, limits } from '../limits.ts';
import { findName } from '../names.ts';
import { type Diagnostics, quote, wholeFileProblem } from '../problem.ts';
import { readText, type TextFile } from '../read-text.ts';
import { readFrontMatter } from './front-matter.ts';
import { parseStageFile } from './stage-file.ts';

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

/** A stage's name also names its document and its check, and these are taken. */
const reservedNames = ['loop', 'parallel', 'requirement', 'report', 'diff', 'constructor'].concat(
  builtInStages.flatMap((stage) => [...stage.outputs, stage.checks?.check ?? stage.name]),
);

/** Reads a project's `.troupe/stages/*.md`. */
export async function readStageFiles(root: string, diagnostics: Diagnostics): Promise<StageFiles> {
  const found: StageFiles = { customStages: [], extraInstructions: {}, files: new Map() };
  let bytesRead = 0;
  for (const fileName of await stageFileNames(root, diagnostics)) {
    const file = `${stagesFolder}/${fileName}`;
    const { text, fault } = await readInside(root, file);
    bytesRead += Buffer.byteLength(text);
    if (bytesRead > limits.stageFolderBytes) {
      const limit = formatBytes(limits.stageFolderBytes);
      diagnostics.problems.push(
        wholeFileProblem(
          stagesFolder,
          `The stage files together hold more than the limit of ${limit}.`,
        ),
      );
      break;
    }

    const name = stageNameOf(fileName);
    const refusal = nameFault(name, found.files) ?? (fault && `The file ${fault}`);
    if (refusal) {
      diagnostics.problems.push(wholeFileProblem(file, refusal));
      continue;
    }
    found.files.set(name, file);
    if (builtInNames.includes(name))
      found.extraInstructions[name] = extraInstructions(name, text, file, diagnostics);
    else found.customStages.push(parseStageFile(name, text, file, diagnostics));
  }
  return found;
}

async function stageFileNames(root: string, diagnostics: Diagnostics): Promise<string[]> {
  if (!existsSync(join(root, stagesFolder, '/'))) return [];
  const names = (await readdir(join(root, stagesFolder)))
    .filter((name) => !hiddenReadmeOrBackup.test(name))
    .sort();
  if (names.length > limits.stageFiles) {
    diagnostics.problems.push(
      wholeFileProblem(
        stagesFolder,
        `The folder has more than the limit of ${limits.stageFiles} files.`,
      ),
    );
    return [];
  }
  for (const name of names.filter((name) => !markdownEnding.test(name))) {
    diagnostics.warnings.push(
      wholeFileProblem(
        `${stagesFolder}/${name}`,
        "This is not read: a stage file's name ends in .md.",
      ),
    );
  }
  return names.filter((name) => markdownEnding.test(name));
}

function stageNameOf(fileName: string): string {
  const typed = fileName
    .replace(markdownEnding, '')
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '_');
  return findName(typed, builtInNames) ?? typed;
}

/** The text goes to a model, so a cloned repository must not be able to link to the user's private files. */
async function readInside(root: string, file: string): Promise<TextFile> {
  const path = join(root, file);
  if (existsSync(path) && !isWithin(realpathSync(path), realpathSync(root))) {
    return { text: '', fault: 'is a link that leads out of the project. Put a copy here instead.' };
  }
  return readText(path);
}

function nameFault(name: string, files: Map<string, string>): string | undefined {
  const twin = findName(name, [...files.keys()]);
  if (twin) return `This file and ${files.get(twin)} name the same stage. Keep one.`;
  if (builtInNames.includes(name)) return undefined;
  if (!validName.test(name)) {
    return `${quote(name)} cannot name a stage. Rename the file with up to 64 letters, digits and underscores.`;
  }
  return (
    findName(name, reservedNames) &&
    `${quote(name)} has another meaning in troupe. Rename the file, as in ${name}_stage.md.`
  );
}

function extraInstructions(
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
