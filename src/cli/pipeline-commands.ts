import type { Command } from 'commander';

export function addPipelineCommands(program: Command): void {
  void program;
}
