// What a capable model writes for a job when it is asked to be brief. Their length counts: output tokens are the slow ones.

export function prdOf({ modules }) {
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

export function designOf({ modules }) {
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

export function testPlanOf({ modules }) {
  const caseOf = ({ name, free, cents, criterion }) =>
    `- AC-${criterion} ${name}: ${free} units cost 0, 1002 cost ${(1001 - free) * cents}; ` +
    `${free + 100} cost ${50 * cents} at 50% off, ${120 * cents} with 20% tax`;
  return modules
    .map(
      ({ name, prices }) => `### ${name}
${prices.map(caseOf).join('\n')}
- AC-${prices[0].criterion + 1} Each function: -1 and 1.5 units throw a RangeError`,
    )
    .join('\n\n');
}
