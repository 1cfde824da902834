import { type Alias, type Document, type Node, visit } from 'yaml';
import { formatCount } from '../core/text.ts';
import { formatBytes, limits } from './limits.ts';
import { quote } from './problem.ts';
import { type Fault, faultAt } from './yaml-faults.ts';

/** The value that each alias stands for. The library's own `resolve` walks the whole document at every call. */
export type AliasTargets = Map<Alias, Node>;

/**
 * Finds what each alias stands for, and stops at the first fault. The library's own guard counts copies and not their
 * size, so it lets through a thousand copies of a long list.
 */
export function followAliases(document: Document): { targets: AliasTargets; fault?: Fault } {
  const anchors = new Map<string, Node>();
  const targets: AliasTargets = new Map();
  /** For the document and each node in it, how much text the aliases inside stand for. */
  const copied = new Map<unknown, number>();
  let fault: Fault | undefined;

  function follow(alias: Alias, ancestors: readonly unknown[]): string | undefined {
    const target = anchors.get(alias.source);
    if (!target)
      return `${quote(`*${alias.source}`)} names no earlier anchor. If it is text, put it in quotes.`;
    if (ancestors.includes(target)) return 'This alias is inside its own anchor.';

    targets.set(alias, target);
    if (targets.size > limits.aliases)
      return `The file has more than the limit of ${formatCount(limits.aliases)} aliases.`;

    const size = writtenLength(target) + (copied.get(target) ?? 0);
    for (const ancestor of ancestors) copied.set(ancestor, (copied.get(ancestor) ?? 0) + size);
    if ((copied.get(document) ?? 0) <= limits.fileBytes) return undefined;
    return `The aliases up to here stand for more than the limit of ${formatBytes(limits.fileBytes)} of text.`;
  }

  visit(document, {
    Value(_key, node) {
      if (node.anchor) anchors.set(node.anchor, node);
    },
    Alias(_key, alias, ancestors) {
      const message = follow(alias, ancestors);
      if (!message) return undefined;
      fault = faultAt(alias, message);
      return visit.BREAK;
    },
  });
  return { targets, fault };
}

function writtenLength({ range }: Node): number {
  return range ? range[1] - range[0] : 0;
}
