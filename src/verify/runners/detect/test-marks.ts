import type { CommitFiles } from '../../../environment/ci.ts';
import {
  findTestMark,
  isFixtureOrVendored,
  isScriptTestByName,
  scriptFile,
  testFolder,
} from '../layout.ts';

const maxSampledFiles = 5;
const declaresTest = /^(describe|context|suite|it|test)(\.\w+)*\(/m;

/** Returns the doubtful marks that stand for tests in this repository, going by what their files hold. */
export async function detectTestMarks(tree: CommitFiles): Promise<string[]> {
  const samples = new Map<string, string[]>();
  for (const path of tree.files) {
    const mark = scriptFile.test(path) && findTestMark(path);
    if (!mark || isScriptTestByName(path) || testFolder.test(path) || isFixtureOrVendored(path))
      continue;
    samples.set(mark, [...(samples.get(mark) ?? []), path].slice(0, maxSampledFiles));
  }
  const marks: string[] = [];
  for (const [mark, paths] of samples) {
    const texts = await Promise.all(paths.map((path) => tree.read(path)));
    if (texts.filter((text) => declaresTest.test(text ?? '')).length > paths.length / 2)
      marks.push(mark);
  }
  return marks;
}
