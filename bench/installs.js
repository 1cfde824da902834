// Measures what an install adds to `troupe setup`, with an empty cache and with a full one, beside
// the same install by hand. It reads from the real registries.
// Run: node bench/installs.js [npm|pip|go|go-race|cargo|maven]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildIfStale } from '../scripts/stale.js';
import { createRepository, writeFiles } from './support/repository.js';
import { median, printTable } from './support/table.js';
import { timeCommand } from './support/timing.js';
import { createTroupeEnvironment, program } from './support/troupe.js';

const rounds = 3;
const scripts = { test: 'node --test' };
const dependencies = { express: '5', jest: '29', typescript: '5' };
const goTest = (imports) =>
  `package app\nimport "testing"\n${imports}\nfunc TestPasses(t *testing.T) {}\n`;
const crate = '[package]\nname = "app"\nedition = "2021"\n';
const toDependency = (name) => {
  const [group, artifact, version] = name.split(':');
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId><version>${version}</version></dependency>`;
};
const toPom = (...names) => `<project><modelVersion>4.0.0</modelVersion>
<groupId>example</groupId><artifactId>app</artifactId><version>1</version>
<properties><maven.compiler.source>11</maven.compiler.source><maven.compiler.target>11</maven.compiler.target></properties>
<dependencies>${['junit:junit:4.13.2', ...names].map(toDependency).join('')}</dependencies></project>`;
const createGoProject = (command) => ({
  bare: {
    'go.mod': 'module app\ngo 1.21\n',
    'a_test.go': goTest(''),
    '.github/workflows/ci.yml': `on: push\njobs: { test: { steps: [{ run: ${command} }] } }\n`,
  },
  manifest: { 'a_test.go': goTest('import _ "github.com/spf13/cobra"') },
  lock: 'go get github.com/spf13/cobra@v1.8.1',
  test: `GOFLAGS=-modcacherw GOPATH=$PWD/.go GOCACHE=$PWD/.cache ${command} -count=1`,
});
/** A tool that fetches and compiles as it tests has `test` in place of `byHand`. */
const projects = {
  npm: {
    bare: {
      'package.json': JSON.stringify({ scripts }),
      'a.test.js': "require('node:test')('passes', () => {});\n",
    },
    manifest: { 'package.json': JSON.stringify({ scripts, dependencies }) },
    byHand: 'npm install --cache .cache',
  },
  pip: {
    bare: { 'test_a.py': 'def test_passes():\n    pass\n' },
    manifest: { 'requirements.txt': 'flask\npytest\nrequests\nsqlalchemy\n' },
    byHand: 'python3 -m venv .venv && .venv/bin/pip install --cache-dir .cache -r requirements.txt',
  },
  go: createGoProject('go test'),
  'go-race': createGoProject('go test -race'),
  cargo: {
    bare: { 'Cargo.toml': crate, 'src/lib.rs': '#[test] fn passes() {}\n' },
    manifest: { 'Cargo.toml': `${crate}[dependencies]\nregex = "1"\nserde_json = "1"\n` },
    test: 'cargo test',
  },
  maven: {
    bare: {
      'pom.xml': toPom(),
      'src/test/java/ATest.java':
        'public class ATest { @org.junit.Test public void passes() {} }\n',
    },
    manifest: { 'pom.xml': toPom('com.google.guava:guava:33.0.0-jre') },
    byHand: 'mvn -B -q -Dmaven.repo.local=.m2 test -DskipTests',
  },
};

buildIfStale();
const folder = mkdtempSync(join(tmpdir(), 'troupe-bench-'));
const env = {
  ...createTroupeEnvironment(join(folder, 'home')),
  XDG_CACHE_HOME: join(folder, 'cache'),
};
try {
  const rows = [];
  for (const name of process.argv[2] ? [process.argv[2]] : Object.keys(projects)) {
    const runs = [];
    while (runs.length < rounds) runs.push(await timeRound(projects[name]));
    const [bare, byHand, first, later] = ['bare', 'byHand', 'first', 'later'].map((key) =>
      median(runs.map((run) => run[key])),
    );
    const figures = [byHand, first - bare, (first - bare) / byHand, later - bare];
    rows.push([name, ...figures.map((figure) => figure.toFixed(2))]);
  }
  printTable([['', 'By hand (s)', 'First (s)', 'Ratio', 'Later (s)'], ...rows]);
} finally {
  rmSync(folder, { recursive: true, force: true });
}

/** `bare` is the time of `troupe setup` on the same project without its dependencies. */
async function timeRound({ bare, manifest, lock, byHand, test }) {
  const root = mkdtempSync(join(folder, 'round-'));
  const [empty, full, plain] = ['empty', 'full', 'plain'].map((name) => join(root, name));
  createRepository(empty, bare);
  writeFiles(plain, { ...bare, ...manifest });
  if (lock) execFileSync('sh', ['-c', lock], { cwd: plain, stdio: 'ignore' });
  cpSync(plain, full, { recursive: true });
  createRepository(full, {});
  rmSync(join(env.XDG_CACHE_HOME, 'troupe/installs'), { recursive: true, force: true });
  const setUp = (cwd) => time([process.execPath, program, 'setup'], cwd);
  const runByHand = () => time(['sh', '-c', byHand ?? test], plain);
  await setUp(empty);
  return {
    bare: await setUp(empty),
    byHand: (await runByHand()) - (test ? await runByHand() : 0),
    first: await setUp(full),
    later: await setUp(full),
  };
}

async function time(command, cwd) {
  // Flush the previous command's files, so that this one does not wait for the disk.
  execFileSync('sync');
  return (await timeCommand(command, { cwd, env })).seconds;
}
