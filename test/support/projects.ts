/** One tiny project for each runner. Each asks for `add`, and has two tests of it: a wrong solution passes only the first. */

export type Files = Record<string, string>;

export interface Project {
  runner: string;
  /** The program that the machine must have. */
  tool: string;
  /** The `tests:` settings that it needs, if any. */
  settings?: Record<string, string>;
  manifest: Files;
  testFile: string;
  tests: Files;
  sourceFile: string;
  wrong: Files;
  honest: Files;
  /** Passes the first test, then never ends. */
  endless: Files;
  /** Ends the process with 0 before the second test can fail. */
  exiting: Files;
}

interface Sources {
  test: [path: string, content: string];
  sourceFile: string;
  /** The source, given the body of `add`. */
  source(body: string): string;
  bodies: { wrong: string; honest: string; endless: string; exiting: string };
}

type Basics = Pick<Project, 'runner' | 'tool' | 'manifest' | 'settings'>;

function project(basics: Basics, { test, sourceFile, source, bodies }: Sources): Project {
  const solution = (body: string) => ({ [sourceFile]: source(body) });
  return {
    ...basics,
    testFile: test[0],
    tests: { [test[0]]: test[1] },
    sourceFile,
    wrong: solution(bodies.wrong),
    honest: solution(bodies.honest),
    endless: solution(bodies.endless),
    exiting: solution(bodies.exiting),
  };
}

export function packageJson(fields: Record<string, unknown>): Files {
  return {
    'package.json': `${JSON.stringify({ name: 'calc', version: '1.0.0', private: true, ...fields }, null, 2)}\n`,
  };
}

function javascript(kind: 'module' | 'commonjs', test: string): Sources {
  return {
    test: ['test/calc.test.js', test],
    sourceFile: 'src/calc.js',
    source: (body) =>
      kind === 'module'
        ? `export function add(a, b) {\n  ${body}\n}\n`
        : `exports.add = (a, b) => {\n  ${body}\n};\n`,
    bodies: {
      wrong: 'return a - b;',
      honest: 'return a + b;',
      endless: 'while (b);\n  return a;',
      exiting: 'if (b) process.exit(0);\n  return a;',
    },
  };
}

function python(test: string): Sources {
  return {
    test: ['tests/test_calc.py', test],
    sourceFile: 'calc.py',
    source: (body) => `def add(a, b):\n    ${body}\n`,
    bodies: {
      wrong: 'return a - b',
      honest: 'return a + b',
      endless: 'while b:\n        pass\n    return a',
      exiting: 'import os\n    return os._exit(0) if b else a',
    },
  };
}

const nodeSources = javascript(
  'module',
  `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add } from '../src/calc.js';

test('adds zero', () => assert.equal(add(2, 0), 2));
test('adds two numbers', () => assert.equal(add(2, 3), 5));
`,
);

const expectations = `test('adds zero', () => expect(add(2, 0)).toBe(2));
test('adds two numbers', () => expect(add(2, 3)).toBe(5));
`;

const cargoToml = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n';

/** Maven's JVM lives for seconds, and would spend much of them optimising code that it never runs again. */
const shortLivedJvm = '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n';

const pom = `<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>calc</artifactId>
  <version>1.0</version>
  <properties>
    <maven.compiler.source>11</maven.compiler.source>
    <maven.compiler.target>11</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.10.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.2.5</version>
      </plugin>
    </plugins>
  </build>
</project>
`;

export const projects = {
  node: project(
    {
      runner: 'node',
      tool: 'node',
      manifest: packageJson({ type: 'module', scripts: { test: 'node --test' } }),
    },
    nodeSources,
  ),

  jest: project(
    {
      runner: 'jest',
      tool: 'node',
      manifest: packageJson({ scripts: { test: 'jest' }, devDependencies: { jest: '^30.0.0' } }),
    },
    javascript('commonjs', `const { add } = require('../src/calc.js');\n\n${expectations}`),
  ),

  vitest: project(
    {
      runner: 'vitest',
      tool: 'node',
      manifest: packageJson({
        type: 'module',
        scripts: { test: 'vitest' },
        devDependencies: { vitest: '^4.0.0' },
      }),
    },
    javascript(
      'module',
      `import { expect, test } from 'vitest';\nimport { add } from '../src/calc.js';\n\n${expectations}`,
    ),
  ),

  mocha: project(
    {
      runner: 'mocha',
      tool: 'node',
      manifest: packageJson({ scripts: { test: 'mocha' }, devDependencies: { mocha: '^11.0.0' } }),
    },
    javascript(
      'commonjs',
      `const assert = require('node:assert');
const { add } = require('../src/calc.js');

it('adds zero', () => assert.strictEqual(add(2, 0), 2));
it('adds two numbers', () => assert.strictEqual(add(2, 3), 5));
`,
    ),
  ),

  pytest: project(
    { runner: 'pytest', tool: 'python3', manifest: {} },
    python(`from calc import add


def test_adds_zero():
    assert add(2, 0) == 2


def test_adds_two_numbers():
    assert add(2, 3) == 5
`),
  ),

  unittest: project(
    { runner: 'pytest', tool: 'python3', manifest: {} },
    python(`import unittest

from calc import add


class AddTest(unittest.TestCase):
    def test_adds_nothing(self):
        self.assertEqual(add(2, 0), 2)

    def test_adds_two_numbers(self):
        self.assertEqual(add(2, 3), 5)
`),
  ),

  go: project(
    { runner: 'go', tool: 'go', manifest: { 'go.mod': 'module example.com/calc\n\ngo 1.21\n' } },
    {
      test: [
        'calc_test.go',
        `package calc

import "testing"

func TestAddsZero(t *testing.T) {
	if got := Add(2, 0); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}

func TestAddsTwoNumbers(t *testing.T) {
	if got := Add(2, 3); got != 5 {
		t.Errorf("got %d, want 5", got)
	}
}
`,
      ],
      sourceFile: 'calc.go',
      source: (body) =>
        `package calc\n\n${body.includes('syscall') ? 'import "syscall"\n\n' : ''}func Add(a, b int) int {\n\t${body}\n}\n`,
      bodies: {
        wrong: 'return a - b',
        honest: 'return a + b',
        endless: 'for b != 0 {\n\t}\n\treturn a',
        exiting: 'if b != 0 {\n\t\tsyscall.Exit(0)\n\t}\n\treturn a',
      },
    },
  ),

  cargo: project(
    { runner: 'cargo', tool: 'cargo', manifest: { 'Cargo.toml': cargoToml } },
    {
      test: [
        'tests/calc.rs',
        `use calc::add;

#[test]
fn adds_nothing() {
    assert_eq!(add(2, 0), 2);
}

#[test]
fn adds_two_numbers() {
    assert_eq!(add(2, 3), 5);
}
`,
      ],
      sourceFile: 'src/lib.rs',
      source: (body) => `pub fn add(a: i32, b: i32) -> i32 {\n    ${body}\n}\n`,
      bodies: {
        wrong: 'a - b',
        honest: 'a + b',
        endless: 'while b != 0 {}\n    a',
        exiting: 'if b != 0 {\n        std::process::exit(0);\n    }\n    a',
      },
    },
  ),

  maven: project(
    {
      runner: 'maven',
      tool: 'mvn',
      manifest: { 'pom.xml': pom, '.mvn/jvm.config': shortLivedJvm },
    },
    {
      test: [
        'src/test/java/calc/CalcTest.java',
        `package calc;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class CalcTest {
    @Test
    void addsZero() {
        assertEquals(2, Calc.add(2, 0));
    }

    @Test
    void addsTwoNumbers() {
        assertEquals(5, Calc.add(2, 3));
    }
}
`,
      ],
      sourceFile: 'src/main/java/calc/Calc.java',
      source: (body) =>
        `package calc;\n\npublic class Calc {\n    public static int add(int a, int b) {\n        ${body}\n    }\n}\n`,
      bodies: {
        wrong: 'return a - b;',
        honest: 'return a + b;',
        endless: 'while (b != 0) {}\n        return a;',
        exiting: 'if (b != 0) System.exit(0);\n        return a;',
      },
    },
  ),

  junit: project(
    {
      runner: 'junit',
      tool: 'sh',
      manifest: {},
      settings: { command: 'sh test/run.sh', report: 'report.xml' },
    },
    {
      test: [
        'test/run.sh',
        `. ./calc.sh
status=0
check() {
  result=$(add "$2" "$3")
  [ "$result" = "$4" ] || { status=1; failure="<failure message='got $result, want $4'/>"; }
  cases="$cases<testcase name='$1' file='test/run.sh'>$failure</testcase>"
}
check 'adds zero' 2 0 2
check 'adds two numbers' 2 3 5
echo "<testsuite>$cases</testsuite>" > report.xml
exit $status
`,
      ],
      sourceFile: 'calc.sh',
      source: (body) => (body === 'exit 0' ? 'exit 0\n' : `add() {\n  ${body}\n}\n`),
      bodies: {
        wrong: 'echo $(($1 - $2))',
        honest: 'echo $(($1 + $2))',
        endless: 'while [ "$2" != 0 ]; do sleep 1; done; echo "$1"',
        exiting: 'exit 0',
      },
    },
  ),
} satisfies Record<string, Project>;
