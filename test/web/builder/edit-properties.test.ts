import fc from 'fast-check';
import { parse } from 'yaml';
import { isRealMove } from '../../../src/web/builder/editing/blocks.ts';
import { applyEdit } from '../../../src/web/builder/editing/edit.ts';
import { slow } from '../../support/slow.ts';

// The model is a tree of nodes with unique names. Each comment names its owner, so the text shows who lost one.
const looks = {
  above: fc.boolean(),
  beside: fc.boolean(),
  blank: fc.boolean(),
  quote: fc.constantFrom('', '"', "'"),
  anchor: fc.boolean(),
};
const loopStyle = fc.constantFrom('block', 'block', 'flow list', 'flow');
const { node: anyNode } = fc.letrec((tie) => ({
  node: fc.oneof({ maxDepth: 2 }, fc.record(looks), fc.record(looks), tie('loop')),
  loop: fc.record({
    ...looks,
    style: loopStyle,
    children: fc.array(tie('node'), { maxLength: 3 }),
  }),
}));
const anyFile = fc.record({
  children: fc.array(anyNode, { minLength: 1, maxLength: 5 }),
  style: fc.constantFrom('block', 'block', 'block', 'flow list'),
  indent: fc.constantFrom(0, 2, 4),
  lineBreak: fc.constantFrom('\n', '\r\n'),
  bom: fc.constantFrom('', '\uFEFF'),
});
const anyEdit = fc.record({
  kind: fc.constantFrom('move', 'move', 'move', 'add', 'add loop', 'remove', 'set'),
  a: fc.nat(),
  b: fc.nat(),
});

slow(test)(
  'random edits give the right pipeline, and keep every comment whose stage remains, with that stage',
  () => {
    fc.assert(
      fc.property(anyFile, fc.array(anyEdit, { minLength: 1, maxLength: 8 }), (file, choices) => {
        let count = 0;
        const named = (node) => ({
          ...node,
          name: `s${count++}x`,
          max: 3,
          children: node.children?.map(named),
        });
        const root = named(file);
        let text = write(root);

        for (const choice of choices) {
          const edit = editModel(root, choice, `s${count++}x`);
          if (edit) text = applyEdit(text, edit);

          expect(parse(text)).toEqual({ owner: 'us', stages: root.children.map(valueOf), last: 1 });
          expect(
            text.startsWith(
              `${file.bom}# head${file.lineBreak}owner: 'us' # owner${file.lineBreak}`,
            ),
          ).toBe(true);
          expect(text.endsWith(`${file.lineBreak}last: 1 # foot${file.lineBreak}`)).toBe(true);
          expect(new Set(text.match(/\r?\n/g))).toEqual(new Set([file.lineBreak]));
          expectComments(
            text,
            placesOf(root).map(({ node }) => node),
          );
        }
      }),
      { seed: 5, numRuns: 250 },
    );
  },
);

function expectComments(text, nodes) {
  const wanted = nodes
    .flatMap(({ name, above, beside }) => [
      above && `# above ${name}`,
      beside && `# beside ${name}`,
    ])
    .filter(Boolean);
  expect((text.match(/# (above|beside) \w+/g) ?? []).sort()).toEqual(wanted.sort());
  for (const { name, above, beside, quote, anchor } of nodes.filter((node) => !node.children)) {
    const written = `${anchor ? `&a${name} ` : ''}${quote}${name}${quote}`;
    expect(text).toMatch(
      new RegExp(
        `${above ? `# above ${name}\\s+(- )?` : ''}${written}${beside ? `,?  # beside ${name}` : ''}`,
      ),
    );
  }
}

function editModel(root, { kind, a, b }, name) {
  const places = placesOf(root);
  const loops = places.filter(({ node }) => node.children);
  const slots = [{ node: root, path: [] }, ...loops].flatMap(({ node, path }) =>
    [...node.children, 'end'].map((_, index) => ({
      list: node.children,
      index,
      path: [...path, index],
    })),
  );
  const slot = slots[b % slots.length];
  const place = places[a % places.length];

  if (kind.startsWith('add')) {
    const node = { name, quote: '', max: 3, children: kind === 'add loop' ? [] : undefined };
    slot.list.splice(slot.index, 0, node);
    return { kind: 'add', at: slot.path, value: valueOf(node) };
  }
  if (kind === 'set' && loops.length > 0) {
    const { node, path } = loops[a % loops.length];
    node.max = b % 100;
    return { kind, at: path, key: 'max', value: node.max };
  }
  if (kind === 'remove' && place) {
    place.list.splice(place.list.indexOf(place.node), 1);
    return { kind, at: place.path };
  }
  if (kind === 'move' && place && isRealMove(place.path, slot.path)) {
    slot.list.splice(slot.index, 0, { ...place.node });
    place.list.splice(place.list.indexOf(place.node), 1);
    return { kind, from: place.path, to: slot.path };
  }
  return undefined;
}

function placesOf({ children = [] }, path = []) {
  return children.flatMap((node, index) => [
    { node, list: children, path: [...path, index] },
    ...placesOf(node, [...path, index]),
  ]);
}

function valueOf({ name, max, children }) {
  return children ? { loop: { max, stages: children.map(valueOf) } } : name;
}

function write(root) {
  const lines = [
    '# head',
    "owner: 'us' # owner",
    ...writeList(root, root.indent),
    '',
    'last: 1 # foot',
    '',
  ];
  return root.bom + lines.join(root.lineBreak);
}

function writeList({ children, style }, indent) {
  if (children.length === 0) return ['stages: []'];
  if (style === 'block')
    return [
      'stages:',
      ...setIn(
        children.flatMap((node) => writeBlock(node, indent)),
        indent,
      ),
    ];
  const items = children.flatMap((node) => commented(node, writeFlow(node), ','));
  if (!items.join().includes('#')) return [`stages: [${items.join(' ').replace(/,$/, '')}]`];
  return ['stages: [', ...setIn(items, 2), ' ]'];
}

function writeBlock(node, indent) {
  const blank = node.blank ? [''] : [];
  if (!node.children || node.style === 'flow') {
    const [first, ...rest] = writeFlow(node);
    return [...blank, ...commented(node, [`- ${first}`, ...setIn(rest, 4)], '')];
  }
  return [
    ...blank,
    ...commented(node, ['- loop:'], ''),
    ...setIn(['max: 3', ...writeList(node, indent)], 4),
  ];
}

function writeFlow(node) {
  if (!node.children)
    return [`${node.anchor ? `&a${node.name} ` : ''}${node.quote}${node.name}${node.quote}`];
  const list = writeList({ ...node, style: 'flow list' }, 0).join('\n');
  return `{ loop: { max: 3, ${list} } }`.split('\n');
}

function commented({ name, above, beside }, lines, comma) {
  const last = `${lines.at(-1)}${comma}${beside ? `  # beside ${name}` : ''}`;
  return [...(above ? [`# above ${name}`] : []), ...lines.with(-1, last)];
}

function setIn(lines, by) {
  return lines.map((line) => (line === '' ? '' : ' '.repeat(by) + line));
}
