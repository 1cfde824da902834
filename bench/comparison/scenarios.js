// The workload that every tool is scripted to do, and the scenarios built from it. The workload is
// a library of price calculators, with 30 lines of code and 30 of tests for each function.

const serviceNames = [
  'storage',
  'compute',
  'traffic',
  'backup',
  'search',
  'queue',
  'email',
  'invoice',
];
const plans = ['Starter', 'Team', 'Business', 'Campus', 'Enterprise'];

export const startingFiles = {
  'README.md': '# Prices\n\nPrice calculators, one module for each service.\n',
  'package.json': `${JSON.stringify({ name: 'prices', type: 'module', scripts: { test: 'node --test' } }, null, 2)}\n`,
};

/**
 * Creates a workload. With `diamond`, the middle modules import the first, and the last imports
 * them. With `waits`, the design lists those imports in `depends_on`.
 */
function createWorkload({
  modules: count,
  functions = plans.length,
  diamond = false,
  waits = false,
}) {
  const names = Array.from({ length: count }, (_, index) => getModuleName(index));
  const usedBy = (index) =>
    index === count - 1 ? names.slice(1, -1) : names.slice(0, Math.min(index, 1));
  const modules = names.map((name, index) => {
    const uses = diamond ? usedBy(index) : [];
    const prices = plans.slice(0, functions).map((plan, level) => ({
      name: `${name}${plan}Price`,
      free: 10 * (level + 1),
      cents: 4 + index + level,
      criterion: 2 * index + 1,
    }));
    return {
      name,
      prices,
      dependsOn: waits ? uses : [],
      code: { [`src/${name}.js`]: formatCode(name, prices, uses) },
      tests: { [`test/${name}.test.js`]: formatTests(name, prices) },
    };
  });
  return { modules, requirement: formatRequirement(modules), testCount: 5 * functions * count };
}

export function getFiles(modules, ...kinds) {
  return Object.assign({}, ...modules.flatMap((module) => kinds.map((kind) => module[kind])));
}

/** Returns a service name, with a number once all the names are used. */
function getModuleName(index) {
  const round = Math.floor(index / serviceNames.length);
  return serviceNames[index % serviceNames.length] + (round || '');
}

function formatRequirement(modules) {
  const rates = ({ prices }) =>
    prices
      .map(({ name, free, cents }) => `${name} (${free} units free, then ${cents} cents each)`)
      .join(', ');
  return `Add price calculators, with tests. Each takes a number of units and an optional discount and tax, in per cent.
Units above 1,000 cost half. Bad input throws.
${modules.map((module) => `- src/${module.name}.js: ${rates(module)}`).join('\n')}`;
}

function formatCode(module, prices, uses) {
  const imports = uses.map((name) => `import { services as ${name} } from './${name}.js';\n`);
  const services = `export const services = [${[`'${module}'`, ...uses.map((name) => `...${name}`)].join(', ')}];\n`;
  return [...imports, services, ...prices.map(formatFunction)].join('');
}

function formatFunction({ name, free, cents }) {
  return `
/** The price in cents. The first ${free} units are free. */
export function ${name}(units, options = {}) {
  const { discount = 0, tax = 0 } = options;
  if (!Number.isInteger(units) || units < 0) {
    throw new RangeError('units must be a whole number');
  }
  if (discount < 0 || discount > 100) {
    throw new RangeError('discount must be 0 to 100');
  }

  const bands = [
    { from: ${free}, to: 1000, rate: ${cents} },
    { from: 1000, to: Infinity, rate: ${cents / 2} },
  ];
  let net = 0;
  for (const { from, to, rate } of bands) {
    if (units > from) {
      net += (Math.min(units, to) - from) * rate;
    }
  }

  const reduced = net * (1 - discount / 100);
  const total = reduced * (1 + tax / 100);
  return {
    net: Math.round(net),
    tax: Math.round(total - reduced),
    total: Math.round(total),
  };
}
`;
}

function formatTests(module, prices) {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as prices from '../src/${module}.js';
${prices.map(formatTestCases).join('')}`;
}

function formatTestCases({ name, free, cents, criterion }) {
  const priced = (title, units, options, total) => `
test('AC-${criterion} ${name} ${title}', () => {
  const options = ${options};
  const price = prices.${name}(${units}, options);
  assert.equal(price.total, ${total});
});
`;
  return [
    priced('is free', free, '{}', 0),
    priced('halves', 1002, '{}', (1001 - free) * cents),
    priced('discounts', free + 100, '{ discount: 50 }', 50 * cents),
    priced('adds tax', free + 100, '{ tax: 20 }', 120 * cents),
    `
test('AC-${criterion + 1} ${name} refuses', () => {
  const price = prices.${name};
  assert.throws(() => price(-1), RangeError);
  assert.throws(() => price(1.5), RangeError);
});
`,
  ].join('');
}

// The documents that a capable model writes when asked to be brief. Their length matters, because
// output tokens are the slow ones.

export function formatPrd({ modules }) {
  const criteria = modules.map(
    ({ name, prices: [{ criterion }] }) => `\
- AC-${criterion} Each ${name} plan prices its free units at 0, later ones at its rate \
and those above 1,000 at half, less discount, plus tax.
- AC-${criterion + 1} Each ${name} plan throws a RangeError for negative or fractional units.`,
  );
  return `## Goal
Billing needs the price of each service under each plan. It calls one function for each, and gets whole cents.

## Acceptance criteria
${criteria.join('\n')}

## Assumptions
- Tax is charged on the discounted price. Amounts are rounded to the nearest cent at the end.

## Out of scope
- Currencies, storing invoices, and a command line.`;
}

export function formatDesign({ modules }) {
  const interfaces = modules.map(
    ({ name, prices }) => `### src/${name}.js
- \`services: string[]\`
${prices.map((price) => `- \`${price.name}(units, options?): Price\``).join('\n')}`,
  );
  return `## Stack
Node, ES modules, no dependencies. Tests use node:test, in test/MODULE.test.js, and run with \`npm test\`.

## Interfaces
\`options\` is \`{ discount = 0, tax = 0 }\`, in per cent. \`Price\` is \`{ net, tax, total }\`, in whole cents. \
Bad input throws a RangeError.

${interfaces.join('\n\n')}

## Use
Import a function from its module's file and call it.`;
}

export function formatTestPlan({ modules }) {
  const formatCase = ({ name, free, cents, criterion }) =>
    `- AC-${criterion} ${name}: ${free} units cost 0, 1002 cost ${(1001 - free) * cents}; ` +
    `${free + 100} cost ${50 * cents} at 50% off, ${120 * cents} with 20% tax`;
  return modules
    .map(
      ({ name, prices }) => `### ${name}
${prices.map(formatCase).join('\n')}
- AC-${prices[0].criterion + 1} Each function: -1 and 1.5 units throw a RangeError`,
    )
    .join('\n\n');
}

// Scenarios with an instant model. `ToolRunner` describes their fields.

const oneFile = createWorkload({ modules: 1, functions: 1 });

export const oneFileQuick = { workload: oneFile, mode: 'quick' };
export const oneFileTdd = { workload: oneFile, mode: 'tdd' };

export function createModulesScenario(count, shape) {
  return { workload: createWorkload({ modules: count, ...shape }), mode: 'tdd' };
}

export function createTurnsScenario(turns) {
  return { ...oneFileQuick, turns };
}

/** A pipeline with extra stages, each of which makes one model call and stores its document. */
export function createStagesScenario(count) {
  return {
    workload: oneFile,
    pipeline: `stages:\n${'  - pm\n'.repeat(count)}  - qa_write\n  - senior_engineer\n  - test_fix\n`,
  };
}

/** A repository that already has `count` tests, 100 in each file. */
export function createTestsScenario(count) {
  const formatTest = (file, index) =>
    `test('sum ${file}.${index}', () => assert.equal(${file} + ${index}, ${file + index}));`;
  const formatFile = (file) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
${Array.from({ length: 100 }, (_, index) => formatTest(file, index)).join('\n')}
`;
  const files = Array.from({ length: count / 100 }, (_, file) => [
    `test/sums-${file}.test.js`,
    formatFile(file),
  ]);
  return { ...oneFileQuick, files: Object.fromEntries(files) };
}
