import { type Command, Help, type HelpConfiguration } from 'commander';

const narrowestDescription = 28;

export const helpLayout: HelpConfiguration = {
  showGlobalOptions: true,
  minWidthToWrap: 0,
  /** On a narrow terminal, each description goes under its term. */
  formatItem(term, termWidth, description, help) {
    const isNarrow = (help.helpWidth ?? Infinity) - termWidth < narrowestDescription;
    if (!isNarrow) return Help.prototype.formatItem.call(help, term, termWidth, description, help);
    return `  ${term}\n${Help.prototype.formatItem.call(help, '', 0, description, help)}`;
  },
};

export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  troupe ${command}`).join('\n')}`;
}

/** Makes each usage error of this command, and of those under it, end by naming the help that applies. */
export function pointErrorsToHelp(command: Command, typed: string): void {
  command.showHelpAfterError(`\`${typed} --help\` shows how to use it, with examples.`);
  for (const child of command.commands) pointErrorsToHelp(child, `${typed} ${child.name()}`);
}
