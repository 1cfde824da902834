// The work that every tool is scripted to do: a library of price calculators. A function and its tests are 30 lines each.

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

/** In a diamond, the first module is used by the middle ones, and those by the last. `waits` says so in `depends_on`. */
export function createJob({
  modules: count,
  functions = plans.length,
  diamond = false,
  waits = false,
}) {
  const names = Array.from({ length: count }, (_, index) => moduleName(index));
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
      code: { [`src/${name}.js`]: codeOf(name, prices, uses) },
      tests: { [`test/${name}.test.js`]: testsOf(name, prices) },
    };
  });
  return { modules, requirement: requirementOf(modules), testCount: 5 * functions * count };
}

export function filesOf(modules, ...kinds) {
  return Object.assign({}, ...modules.flatMap((module) => kinds.map((kind) => module[kind])));
}

/** Once the services are used up, they come again with a number. */
function moduleName(index) {
  const round = Math.floor(index / serviceNames.length);
  return serviceNames[index % serviceNames.length] + (round || '');
}

function requirementOf(modules) {
  const rates = ({ prices }) =>
    prices
      .map(({ name, free, cents }) => `${name} (${free} units free, then ${cents} cents each)`)
      .join(', ');
  return `Add price calculators, with tests. Each takes a number of units and an optional discount and tax, in per cent.
Units above 1,000 cost half. Bad input throws.
${modules.map((module) => `- src/${module.name}.js: ${rates(module)}`).join('\n')}`;
}

function codeOf(module, prices, uses) {
  const imports = uses.map((name) => `import { services as ${name} } from './${name}.js';\n`);
  const services = `export const services = [${[`'${module}'`, ...uses.map((name) => `...${name}`)].join(', ')}];\n`;
  return [...imports, services, ...prices.map(functionOf)].join('');
}

function functionOf({ name, free, cents }) {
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

function testsOf(module, prices) {
  return `import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as prices from '../src/${module}.js';
${prices.map(casesOf).join('')}`;
}

function casesOf({ name, free, cents, criterion }) {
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
