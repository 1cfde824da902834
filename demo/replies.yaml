# What `troupe demo` replays in place of a model. The first reply that fits a request answers it.
# The first engineer's code has two bugs and the second's a flaw, so that the fix loop and the review have work to do.
# QA's first tests miss one mutant.

requirement: >-
  Build a command-line tool that settles shared expenses. It reads a file with one payment a line ("ana 12.50"), shares
  the total equally among everyone named, to the cent, and prints who should pay whom.

replies:
  - stage: lead
    calls:
      - submit:
          document: |
            ## Acceptance criteria
            - AC-1 An amount with up to two decimals is read exactly: `19.99` is 1999 cents.
            - AC-2 An amount that is not such a number is refused.
            - AC-3 A total is shared equally, and leftover cents go to the first people, one each.
            - AC-4 Someone's payments add up, and the transfers leave everyone having paid their share.
            - AC-5 `settle FILE` prints a line `PAYER pays PAYEE AMOUNT` for each transfer, or `All square.`
            - AC-6 Bad input gives exit code 1 and a message that says what is wrong.

            ## Assumptions
            One currency. Someone who paid nothing is listed with `0`. Blank lines are ignored.

            ## Stack
            Node, ES modules, no dependencies. Tests use node:test, in `test/`, and run with `node --test`.

            ## money (`src/money.js`)
            - `parseAmount(text)` gives whole cents, or throws `Error("'TEXT' is not an amount")`.
            - `formatAmount(cents)` gives text such as `12.50`.
            - `share(cents, people)` gives an array of cents that adds up to `cents`.

            ## settle (`src/settle.js`, `bin/settle.js`)
            - `settle(text)` gives `[{ from, to, cents }]`, or throws an Error whose message starts `line N:`.
            - `node bin/settle.js FILE` prints the transfers.
          size: large
          tests: true
          modules:
            - { name: money, files: [src/money.js], depends_on: [], tier: junior }
            - { name: settle, files: [src/settle.js, bin/settle.js], depends_on: [], tier: junior }

  - stage: architect_reviewer
    calls:
      - submit: { findings: [] }

  - stage: qa_write
    calls:
      - write_file:
          path: package.json
          content: |
            {
              "name": "settle",
              "type": "module",
              "bin": "bin/settle.js",
              "scripts": { "test": "node --test" }
            }
      - write_file:
          path: test/money.test.js
          content: |
            import assert from 'node:assert/strict';
            import { test } from 'node:test';
            import { formatAmount, parseAmount, share } from '../src/money.js';

            test('AC-1 reads whole and one-decimal amounts', () => {
              assert.deepEqual(['12', '12.5'].map(parseAmount), [1200, 1250]);
            });

            test('AC-1 reads cents exactly', () => {
              assert.equal(parseAmount('19.99'), 1999);
            });

            test('AC-2 refuses what is not an amount', () => {
              for (const text of ['abc', '-1', '1.234']) assert.throws(() => parseAmount(text), /is not an amount/);
            });

            test('AC-3 shares an even total', () => {
              assert.deepEqual(share(900, 3), [300, 300, 300]);
            });

            test('AC-3 gives leftover cents to the first people', () => {
              assert.deepEqual(share(1000, 3), [334, 333, 333]);
            });

            test('AC-5 formats cents with two decimals', () => {
              assert.equal(formatAmount(1205), '12.05');
            });
      - write_file:
          path: test/settle.test.js
          content: |
            import assert from 'node:assert/strict';
            import { spawnSync } from 'node:child_process';
            import { mkdtempSync, writeFileSync } from 'node:fs';
            import { tmpdir } from 'node:os';
            import { join } from 'node:path';
            import { test } from 'node:test';
            import { settle } from '../src/settle.js';

            function run(text) {
              const file = join(mkdtempSync(join(tmpdir(), 'settle-')), 'payments.txt');
              writeFileSync(file, text);
              return spawnSync(process.execPath, ['bin/settle.js', file], { encoding: 'utf8' });
            }

            test('AC-4 adds up one person\'s payments', () => {
              assert.deepEqual(settle('ana 10\nben 0\nana 20\n'), [{ from: 'ben', to: 'ana', cents: 1500 }]);
            });

            test('AC-4 settles an uneven total to the cent', () => {
              assert.deepEqual(settle('ana 0\nben 10\ncy 0\n'), [
                { from: 'ana', to: 'ben', cents: 334 },
                { from: 'cy', to: 'ben', cents: 333 },
              ]);
            });

            test('AC-5 prints the transfers', () => {
              assert.equal(run('ana 30\nben 0\n').stdout, 'ben pays ana 15.00\n');
            });

            test('AC-5 says when nobody owes anything', () => {
              assert.equal(run('ana 5\nben 5\n').stdout, 'All square.\n');
            });

            test('AC-6 names the line of a bad amount', () => {
              const { status, stderr } = run('ana 5\nben five\n');
              assert.equal(status, 1);
              assert.match(stderr, /line 2/);
            });
      - submit: { summary: "Add tests for amounts, shares and transfers" }

  - stage: junior_engineer
    task: money
    calls:
      - write_file:
          path: src/money.js
          content: |
            export function parseAmount(text) {
              if (!/^\d+(\.\d{1,2})?$/.test(text)) throw new Error(`'${text}' is not an amount`);
              return Math.floor(Number(text) * 100);
            }

            export function formatAmount(cents) {
              return (cents / 100).toFixed(2);
            }

            export function share(cents, people) {
              const each = Math.floor(cents / people);
              return Array.from({ length: people }, () => each);
            }
      - submit: { summary: "Read, format and share amounts in cents" }

  - stage: junior_engineer
    task: settle
    calls:
      - write_file:
          path: src/settle.js
          content: |
            import { parseAmount, share } from './money.js';

            export function settle(text) {
              const paid = [...readPayments(text)];
              const shares = share(paid.reduce((total, [, cents]) => total + cents, 0), paid.length);
              const balances = paid.map(([name, cents], index) => ({ name, cents: cents - shares[index] }));

              const transfers = [];
              for (const debtor of balances) {
                for (const creditor of balances) {
                  const cents = Math.min(-debtor.cents, creditor.cents);
                  if (cents <= 0) continue;
                  debtor.cents += cents;
                  creditor.cents -= cents;
                  transfers.push({ from: debtor.name, to: creditor.name, cents });
                }
              }
              return transfers;
            }

            function readPayments(text) {
              const paid = new Map();
              for (const [index, line] of text.split('\n').entries()) {
                if (!line.trim()) continue;
                const [name, ...amount] = line.trim().split(/\s+/);
                try {
                  paid.set(name, (paid.get(name) ?? 0) + parseAmount(amount.join(' ')));
                } catch (error) {
                  throw new Error(`line ${index + 1}: ${error.message}`);
                }
              }
              return paid;
            }
      - write_file:
          path: bin/settle.js
          content: |
            #!/usr/bin/env node
            import { readFileSync } from 'node:fs';
            import { formatAmount } from '../src/money.js';
            import { settle } from '../src/settle.js';

            const text = readFileSync(process.argv[2], 'utf8');
            try {
              const lines = settle(text).map(({ from, to, cents }) => `${from} pays ${to} ${formatAmount(cents)}`);
              console.log(lines.join('\n') || 'All square.');
            } catch (error) {
              console.error(error.message);
              process.exitCode = 1;
            }
      - submit: { summary: Work out the transfers and print them }

  - stage: test_fix
    when: The previous attempt was not enough
    calls:
      - edit_file: { path: src/money.js, old: 'Math.floor(Number(text) * 100)', new: 'Math.round(Number(text) * 100)' }
      - submit:
          summary: |
            Round amounts to the nearest cent

            19.99 * 100 is just under 1999 in floating point.

  - stage: test_fix
    calls:
      - edit_file: { path: src/money.js, old: '() => each);', new: '(_, index) => each + (index < cents % people ? 1 : 0));' }
      - submit: { summary: Give leftover cents to the first people }

  - stage: qa_holdout
    calls:
      - write_file:
          path: test/other-inputs.test.js
          content: |
            import assert from 'node:assert/strict';
            import { test } from 'node:test';
            import { parseAmount, share } from '../src/money.js';

            test('AC-1 reads other cents exactly', () => {
              assert.deepEqual(['0.29', '4.35'].map(parseAmount), [29, 435]);
            });

            test('AC-3 gives several leftover cents to the first people', () => {
              assert.deepEqual(share(23, 5), [5, 5, 5, 4, 4]);
            });
      - submit: { summary: Test amounts and shares with other inputs }

  - stage: mutation_check
    calls:
      - write_file:
          path: test/creditors.test.js
          content: |
            import assert from 'node:assert/strict';
            import { test } from 'node:test';
            import { settle } from '../src/settle.js';

            test('AC-4 pays nobody more than they are owed', () => {
              assert.deepEqual(settle('ana 0\nben 0\ncy 10\ndi 10\n'), [
                { from: 'ana', to: 'cy', cents: 500 },
                { from: 'ben', to: 'di', cents: 500 },
              ]);
            });
      - submit: { summary: Test a settlement with two creditors }

  - stage: reviewer
    when: Your earlier review
    calls:
      - submit: { findings: [] }

  - stage: reviewer
    calls:
      - submit:
          findings:
            - severity: blocking
              text: bin/settle.js prints a stack trace for a missing file or argument. AC-6 asks for a message.

  - stage: senior_engineer
    calls:
      - edit_file:
          path: bin/settle.js
          old: |
            const text = readFileSync(process.argv[2], 'utf8');
            try {
          new: |
            try {
              const [file] = process.argv.slice(2);
              if (!file) throw new Error('usage: settle FILE');
              const text = readFileSync(file, 'utf8');
      - submit: { summary: Report a missing file or argument in one line }

  - stage: deploy_tester
    calls:
      - submit:
          summary: Run the command on a small file
          command: printf 'ana 30\nben 0\n' > payments.txt && node bin/settle.js payments.txt | grep -x 'ben pays ana 15.00'
