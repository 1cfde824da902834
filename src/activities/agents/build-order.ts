import type { Module } from '../../registry/state.ts';

/** Design order, but each after those in the list that it depends on. Modules on a cycle are left out. */
export function inBuildOrder(designed: Module[]): Module[] {
  const waiting = new Map(designed.map((module) => [module.name, module]));
  const ordered: Module[] = [];
  for (;;) {
    const next = [...waiting.values()].find(
      (module) => !module.dependsOn.some((other) => waiting.has(other)),
    );
    if (!next) return ordered;
    waiting.delete(next.name);
    ordered.push(next);
  }
}
