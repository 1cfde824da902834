import { createPatch } from 'diff';
import fc from 'fast-check';
import { formatReview, parseDiff, toComment } from '../../../src/web/dashboard/ui/state/diff.ts';

const lines = fc.array(fc.constantFrom('a', 'b', '', '-- a', '++ b', '@@ -1 +1 @@', 'diff --git'));
const toText = (list) => list.map((line) => `${line}\n`).join('');

test('each line has the numbers that it has in the old and the new file', () => {
  fc.assert(
    fc.property(lines, lines, (old, next) => {
      const patch = createPatch('f', toText(old), toText(next), '', '', { context: 1 });
      const { files, rows } = parseDiff(patch.slice(0, -1));
      for (const { kind, text, before, after } of rows) {
        if (kind === 'line' && before) expect(text).toBe(old[before - 1]);
        if (kind === 'line' && after) expect(text).toBe(next[after - 1]);
      }
      expect(files[0].added - files[0].removed).toBe(next.length - old.length);
    }),
    { seed: 1 },
  );
});

test('renamed, binary and quoted files are named', () => {
  const { files } = parseDiff(`diff --git a/old.js b/new.js
similarity index 100%
rename from old.js
rename to new.js
diff --git a/logo.png b/logo.png
new file mode 100644
index 0000000..1111111
Binary files /dev/null and b/logo.png differ
diff --git "a/caf\\303\\251.txt" "b/caf\\303\\251.txt"
deleted file mode 100644
index 1111111..0000000
--- "a/caf\\303\\251.txt"
+++ /dev/null
@@ -1 +0,0 @@
-gone`);
  expect(files).toMatchObject([
    { path: 'new.js', notes: ['renamed from old.js'] },
    { path: 'logo.png', notes: ['new', 'binary'] },
    { path: 'café.txt', notes: ['deleted'], removed: 1 },
  ]);
});

test('a replaced line knows its partner, and a comment says which of the two it is on', () => {
  const { rows } = parseDiff('--- a/f\n+++ b/f\n@@ -1 +1,2 @@\n-old\n+new\n+more');
  const [, removed, added, more] = rows;
  expect(removed.partner).toBe('new');
  expect(added.partner).toBe('old');
  expect(more.partner).toBeUndefined();
  expect(formatReview('Fix', [toComment(removed, 'Keep it')], 'Title')).toBe(
    'Fix\n\nf, removed line 1:\n```\nold\n```\nKeep it',
  );
});
