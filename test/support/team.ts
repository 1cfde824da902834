import { submit, write, writeAll } from './model-server.ts';

const formatTest = (name, cases) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${name} } from '../src/${name}.js';
${cases.map(([title, a, b, result]) => `test('${title}', () => assert.equal(${name}(${a}, ${b}), ${result}));`).join('\n')}
`;

/** A project of two modules, with four tests. */
export const calculator = {
  manifest: {
    'package.json': '{\n  "type": "module",\n  "scripts": { "test": "node --test" }\n}\n',
  },
  tests: {
    'test/add.test.js': formatTest('add', [
      ['AC-1 adds', 2, 3, 5],
      ['AC-1 adds zero', 2, 0, 2],
    ]),
    'test/multiply.test.js': formatTest('multiply', [
      ['AC-2 multiplies', 2, 3, 6],
      ['AC-2 multiplies by one', 2, 1, 2],
    ]),
  },
  code: {
    'src/add.js': 'export const add = (a, b) => a + b;\n',
    'src/multiply.js': 'export const multiply = (a, b) => a * b;\n',
  },
  /** Fails one test of the four. */
  wrongAdd: 'export const add = (a, b) => a - b;\n',
  modules: [
    { name: 'add', files: ['src/add.js'], depends_on: [], tier: 'junior' },
    { name: 'multiply', files: ['src/multiply.js'], depends_on: [], tier: 'senior' },
  ],
  smoke:
    'node -e "import(\'./src/add.js\').then(({ add }) => process.exit(add(2, 0) === 2 ? 0 : 1))"',
};

export const approve = [submit({ findings: [] })];
export const object = (text) => [submit({ findings: [{ severity: 'blocking', text }] })];

function build({ task }) {
  const path = `src/${task}.js`;
  return [
    ...(path in calculator.code ? [write(path, calculator.code[path])] : writeAll(calculator.code)),
    submit(),
  ];
}

const writeTests = [
  ...writeAll({ ...calculator.manifest, ...calculator.tests }),
  submit({ summary: 'Add tests for the calculator' }),
];

/** The lead's reply. By default, a small change with tests and no modules. */
export const brief = (given = {}) => [
  submit({
    document: '- AC-1 Numbers are added.\n- AC-2 Numbers are multiplied.',
    size: 'small',
    tests: true,
    modules: [],
    ...given,
  }),
];

const competent = {
  setup: [submit({ install: [], test: [], blocked: 'No command can make these tests pass.' })],
  lead: brief(),
  pm: [
    submit({
      document: '## Acceptance criteria\n- AC-1 Numbers are added.\n- AC-2 Numbers are multiplied.',
    }),
  ],
  pm_reviewer: approve,
  architect: [
    submit({
      document: 'Two functions, add(a, b) and multiply(a, b).',
      modules: calculator.modules,
    }),
  ],
  architect_reviewer: approve,
  tier_review: [submit({ modules: calculator.modules })],
  junior_engineer: build,
  senior_engineer: build,
  reviewer: approve,
  qa_planner: [submit({ document: 'Try each function on small numbers.' })],
  qa_write: writeTests,
  qa_engineer: writeTests,
  test_fix: build,
  mutation_check: [submit({ summary: 'The tests need no change' })],
  qa_holdout: [
    write('test/more.test.js', formatTest('add', [['adds other numbers', 7, 8, 15]])),
    submit(),
  ],
  deploy_tester: [submit({ summary: 'Import the product', command: calculator.smoke })],
  deploy_fix: build,
  summariser: [submit({ document: 'Adds and multiplies.' })],
};

/** A script for the model server: a competent team, but for these stages. Each is a reply, or a function of the request. */
export function team(overrides = {}) {
  return (request, response) => {
    const reply = overrides[request.stage] ?? competent[request.stage];
    if (!reply) throw new Error(`The script has no reply for ${request.stage}`);
    return typeof reply === 'function' ? reply(request, response) : reply;
  };
}

/** Gives these replies in turn, and then the last one again. */
export function inTurn(...replies) {
  let asked = 0;
  return (request, response) => {
    const reply = replies[Math.min(asked++, replies.length - 1)];
    return typeof reply === 'function' ? reply(request, response) : reply;
  };
}

export const asUsual = (request) => team()(request);

/** Wraps replies so that none is given until this many requests are waiting, which shows that they run in parallel. */
export function createBarrier(size) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  let waiting = 0;
  return (reply) => async (request) => {
    if (++waiting === size) open();
    await opened;
    return inTurn(reply)(request);
  };
}
