import type { Command } from 'commander';

export function addBuilderCommand(program: Command): void {
  void program;
}
