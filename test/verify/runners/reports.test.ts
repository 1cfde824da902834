import fc from 'fast-check';
import { countTests } from '../../../src/core/test-report.ts';
import { parseCargoOutput } from '../../../src/verify/runners/adapters/cargo.ts';
import { parseJunit } from '../../../src/verify/runners/adapters/junit-xml.ts';
import { describeFailures, toLoadError } from '../../../src/verify/runners/failure-messages.ts';
import { parseRecords } from '../../../src/verify/runners/runner.ts';
import { splitCommands, unquote } from '../../../src/environment/shell-words.ts';

const xml = `\uFEFF<?xml version="1.0"?><testsuites><testsuite name="outer"><testsuite name="inner" file="a.rb">
<testcase name="1 &lt; 2" classname="A"/><testcase name="later"><skipped/></testcase>
<testcase name="adds"><failure message="got 1"><![CDATA[at a.rb:3]]></failure></testcase></testsuite></testsuite></testsuites>`;

const cargo = `     Running tests/a.rs (target/debug/deps/a-1)

running 3 tests
test noisy ... from a child process
ok
test adds ... FAILED
test later ... ignored, slow

failures:

---- adds stdout ----
test printed ... ok
left: 1

failures:
    adds

test result: FAILED. 1 passed; 1 failed; 1 ignored
`;

const records = `{"type":"start"}\n{"type":"case","file":"/repo/a.js","name":"adds","status":"failed"}\n{"type":"end"}\n`;

test('JUnit XML is read through nested suites', () => {
  expect(parseJunit(xml)).toMatchObject([
    { name: '1 < 2', file: 'a.rb', status: 'passed' },
    { name: 'later', status: 'skipped' },
    { name: 'adds', status: 'failed', message: 'got 1\nat a.rb:3' },
  ]);
});

test("cargo's text is read past what the tests print", () => {
  const [binary] = parseCargoOutput(cargo);
  expect(binary).toMatchObject({ name: 'tests/a.rs', endedEarly: false });
  expect(binary.cases.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'noisy passed',
    'adds failed',
    'later skipped',
  ]);
  expect(binary.cases[1].message.trim()).toBe('test printed ... ok\nleft: 1');
});

test("trybuild's lines for its files are not tests", () => {
  const [binary] = parseCargoOutput(`     Running tests/ui.rs (target/debug/deps/ui-1)

running 1 test
test tests/ui/good.rs ... ok
test tests/ui/bad.rs [should fail to compile] ... ok
test ui ... ok

test result: ok. 1 passed; 0 failed; 0 ignored
`);
  expect(binary).toMatchObject({ endedEarly: false, cases: [{ name: 'ui', status: 'passed' }] });
});

test("the names from a crate's own harness may hold spaces", () => {
  const [binary] = parseCargoOutput(`     Running tests/data.rs (target/debug/deps/data-1)

running 2 tests
test URL "a b" ... ok
test [fmt] c   ... FAILED

test result: FAILED. 1 passed; 1 failed; 0 ignored
`);
  expect(binary).toMatchObject({
    endedEarly: false,
    cases: [
      { name: 'URL "a b"', status: 'passed' },
      { name: '[fmt] c', status: 'failed' },
    ],
  });
});

test.each([
  ['missing', 'a.test.ts:3:9 - error TS2353: Object literal may only specify known properties'],
  ['missing', "error TS2345: Argument of type 'string' is not assignable to parameter"],
  ['broken', "error TS2304: Cannot find name 'exepct'."],
  ['broken', "error TS1005: ')' expected."],
  ['missing', 'TypeError: add() takes 2 positional arguments but 3 were given'],
  ['missing', './a_test.go:5:9: cannot use 1.5 (untyped float constant) as int value in argument'],
  ['broken', './a_test.go:5:2: declared and not used: got'],
  ['missing', "error[E0277]: `Point` doesn't implement `std::fmt::Display`"],
  ['missing', 'error[E0308]: mismatched types'],
  ['broken', 'error[E0382]: borrow of moved value: `name`'],
  ['broken', 'error: expected `;`, found `let`'],
  ['missing', '[ERROR] ATest.java:[5,9] no suitable method found for add(int,int,int)'],
  ['missing', '[ERROR] ATest.java:[5,9] incompatible types: double cannot be converted to int'],
  ['broken', "[ERROR] ATest.java:[5,9] ';' expected"],
  ['missing', 'test/a.cpp:5:9: error: ‘calc::Mode’ has not been declared'],
  ['missing', 'test/a.cpp:5:9: error: no matching function for call to ‘add(int, int, int)’'],
  ['missing', "test/a.c:5:9: error: 'struct point' has no member named 'z'"],
  ['broken', "test/a.c:5:9: error: expected ';' before 'return'"],
])('the cause is %s for "%s"', (cause, message) => {
  expect(toLoadError('a', message).cause).toBe(cause);
});

test('a report that is cut short is never complete', () => {
  for (let length = 0; length < xml.length; length++)
    expect(parseJunit(xml.slice(0, length))).toBeUndefined();
  for (let length = 0; length < records.length - 1; length++) {
    expect(parseRecords(records.slice(0, length), ['/repo']).finished).toBe(false);
  }
  for (
    let length = cargo.indexOf('running 3') + 15;
    length < cargo.indexOf('test result');
    length++
  ) {
    expect(parseCargoOutput(cargo.slice(0, length))[0].endedEarly).toBe(true);
  }
});

test('no damage makes a parser throw', () => {
  const damaged = (text) =>
    fc
      .tuple(fc.nat(text.length), fc.nat(30), fc.string({ unit: 'binary' }), fc.string())
      .map(([at, cut, noise, ascii]) => text.slice(0, at) + ascii + noise + text.slice(at + cut));
  fc.assert(
    fc.property(
      damaged(xml),
      damaged(cargo),
      damaged(records),
      damaged('A="${b}" jest \'x\' && c'),
      (a, b, c, d) => {
        const cases = [
          ...(parseJunit(a) ?? []),
          ...parseCargoOutput(b).flatMap((binary) => binary.cases),
          ...parseRecords(c, ['/repo']).cases,
        ];
        for (const { name } of cases) expect(typeof name).toBe('string');
        for (const word of splitCommands(d).flat()) expect(typeof unquote(word)).toBe('string');
      },
    ),
    { seed: 1, numRuns: 1000 },
  );
});

describe('a summary', () => {
  const failure = (name, message) => ({ id: name, name, file: null, status: 'failed', message });
  const report = {
    status: 'failed',
    detail: '',
    loadErrors: [{ file: 'b.test.js', message: 'SyntaxError', cause: 'broken' }],
    cases: [
      ...Array.from({ length: 50 }, (_, n) => failure(`same ${n}`, 'x'.repeat(900))),
      failure('other', 'its own reason'),
    ],
  };

  test('counts a load error as a failure', () => {
    expect(countTests(report)).toEqual({ passed: 0, failed: 52, skipped: 0 });
  });

  test('puts load errors and distinct failures first, and says what it left out', () => {
    expect(describeFailures(report, 1000)).toMatch(
      /^DID NOT LOAD b.test.js[^]+FAILED same 0[^]+its own reason\n\n… and 49 more/,
    );
  });

  test('keeps to its limit', () => {
    fc.assert(
      fc.property(fc.nat(60_000), (limit) => describeFailures(report, limit).length <= limit),
      { seed: 1 },
    );
  });
});
