// Generated jobs: a library of price calculators, with 30 lines of code and 30 of tests for each
// function.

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
const plans = ['Starter', 'Team', 'Business', 'Campus', 'Enterprise', 'Partner', 'Reseller'];

const manifest = { name: 'prices', type: 'module', scripts: { test: 'node --test' } };
const startingFiles = {
  'README.md': '# Prices\n\nPrice calculators, one module for each service.\n',
  'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
  'src/money.js': 'export const formatCents = (cents) => `$${(cents / 100).toFixed(2)}`;\n',
  'test/money.test.js': `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { formatCents } from '../src/money.js';

test('formats cents', () => assert.equal(formatCents(150), '$1.50'));
`,
};

/**
 * Creates a job, in which every third module is senior. With `diamond`, the middle modules import
 * the first and wait for it, and the last does so with them. `files` adds to the repository.
 * `functions` is a number for each module, or one for all.
 */
export function createPriceJob({
  modules: count,
  functions = 5,
  diamond = false,
  files,
  size = count > 1 ? 'large' : 'small',
}) {
  const names = Array.from({ length: count }, (_, index) => getModuleName(index));
  const usedBy = (index) =>
    index === count - 1 ? names.slice(1, -1) : names.slice(0, Math.min(index, 1));
  const modules = names.map((name, index) => {
    const dependsOn = diamond ? usedBy(index) : [];
    const prices = plans.slice(0, functions[index] ?? functions).map((plan, level) => ({
      name: `${name}${plan}Price`,
      free: 10 * (level + 1),
      cents: 4 + index + level,
    }));
    return {
      name,
      tier: index % 3 === 0 ? 'senior' : 'junior',
      dependsOn,
      prices,
      code: [{ path: `src/${name}.js`, content: formatCode(prices, dependsOn) }],
      tests: [{ path: `test/${name}.test.js`, content: formatTests(name, prices) }],
    };
  });
  const [{ name, prices }] = modules;
  return {
    requirement: formatRequirement(modules),
    summary: 'Add price calculators',
    brief: formatBrief(modules),
    interfaces,
    size,
    modules,
    reads: [
      { path: 'package.json', needed: ['node --test'] },
      { path: 'test/money.test.js', needed: ['formats cents'] },
    ],
    testCommand: 'npm test',
    smokeCommand: `node -e "import('./src/${name}.js').then((prices) => process.exit(prices.${prices[0].name}(0).total))"`,
    files: { ...startingFiles, ...files },
  };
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

function formatCode(prices, uses) {
  const imports = uses.map((name) => `import './${name}.js';\n`);
  return [...imports, ...prices.map(formatFunction)].join('');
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

function formatTestCases({ name, free, cents }) {
  const net = 100 * cents;
  return `
test('AC-1 ${name} prices each band', () => {
  const price = prices.${name};
  assert.equal(price(0).total, 0);
  assert.equal(price(${free}).total, 0);
  assert.equal(price(${free + 1}).total, ${cents});
  assert.equal(price(1002).total, ${(1001 - free) * cents});
});

test('AC-2 ${name} takes off the discount', () => {
  const price = prices.${name};
  assert.equal(price(${free + 100}, { discount: 50 }).total, ${net / 2});
  assert.equal(price(${free + 100}, { discount: 100 }).total, 0);
});

test('AC-3 ${name} adds tax', () => {
  assert.deepEqual(prices.${name}(${free + 100}, { tax: 20 }), {
    net: ${net},
    tax: ${net / 5},
    total: ${net + net / 5},
  });
});

test('AC-4 ${name} refuses bad input', () => {
  const price = prices.${name};
  assert.throws(() => price(-1), RangeError);
  assert.throws(() => price(1.5), RangeError);
  assert.throws(() => price(1, { discount: -1 }), RangeError);
  assert.throws(() => price(1, { discount: 101 }), RangeError);
});
`;
}

// What a capable model writes when asked to be brief. Its length matters, because output tokens
// are the slow ones.

const interfaces = `Each calculator is a named export, \`NAME(units, { discount = 0, tax = 0 } = {})\`. \
It returns \`{ net, tax, total }\` in whole cents, rounded at the end; \`net\` is before the discount. \
Bad input throws a RangeError.`;

function formatBrief(modules) {
  const [{ name, free, cents }] = modules[0].prices;
  const list = (kind) => modules.map((module) => module[kind][0].path).join(', ');
  return `## Criteria
Each holds for every calculator, with the free units and the rate that the requirement gives it.
- AC-1 Free units cost 0, later ones the rate, and those above 1,000 half: ${name}(1002).total is ${(1001 - free) * cents}.
- AC-2 The discount comes off the net price: ${name}(${free + 100}, { discount: 50 }).total is ${50 * cents}.
- AC-3 Tax is added to the discounted price: ${name}(${free + 100}, { tax: 20 }).total is ${120 * cents}.
- AC-4 Negative or fractional units throw, and so does a discount outside 0 to 100.

## Files
- New: ${list('code')}. ES modules, no dependencies.
- QA writes test/MODULE.test.js, with node:test.

## Interfaces
${interfaces}`;
}
