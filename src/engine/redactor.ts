import { createHmac } from 'node:crypto';
import { type Tool, ToolError } from '../agents/tools/tool.ts';
import { isSecretFile, listRegisteredSecrets } from '../core/secrets.ts';
import type { Store, TreeEntry } from '../git/store.ts';
import type { Part } from '../models/message.ts';
import { findSecrets, type Secret } from '../verify/secret-scan.ts';
import type { ValidationError } from './agent-runner.ts';

const placeholderPattern = /REDACTED_[\da-f]{10}/g;
const maxFileBytes = 2_000_000;

/**
 * Keeps secrets from models. Each is shown as a placeholder, which turns back into the secret in a
 * tool's arguments, so a file that is read and written again keeps it. A placeholder is a keyed hash:
 * after a crash, its secret is found again by scanning the repository.
 */
export class Redactor {
  /** The secrets seen so far, by the text that gives each away. */
  private readonly secrets = new Map<string, Secret>();
  private readonly scans = new Map<string, Promise<Secret[]>>();

  /** `start` is the commit that the run started from, and `salt` is one that no model sees. */
  constructor(
    private readonly store: Store,
    private readonly start: string,
    private readonly salt: string,
  ) {}

  async redact(text: string): Promise<string> {
    await this.scanRepository('secret files');
    this.remember(await findSecrets(text));
    return this.replace(text, [...this.secrets.values(), ...listOwnKeys()]);
  }

  redactParts(parts: Part[]): Promise<Part[]> {
    return Promise.all(
      parts.map(async (part) =>
        part.type === 'text' ? { ...part, text: await this.redact(part.text) } : part,
      ),
    );
  }

  /** Replaces only troupe's own keys. It is for what a model wrote, which must otherwise stay as it is. */
  redactOwnKeys(text: string): string {
    return this.replace(text, listOwnKeys());
  }

  /** The same tool, taking placeholders in its arguments and giving them in its results. */
  wrapTool(tool: Tool): Tool {
    return {
      ...tool,
      parse: (args) => ({
        ...tool.parse(args),
        run: async (context) => {
          try {
            // No secret is sent to a server outside.
            const restored = tool.effect === 'external' ? args : await this.restore(args);
            return await this.redactParts(await tool.parse(restored).run(context));
          } catch (error) {
            if (error instanceof ToolError) error.message = await this.redact(error.message);
            throw error;
          }
        },
      }),
    };
  }

  /** Objects to a change that adds a secret or a placeholder. What it only moves is not added. */
  async checkChange(commit: string, tree: string): Promise<ValidationError | undefined> {
    const { store } = this;
    const changes = await store.listChanges(await store.getTree(commit), tree);
    const [before, after, known] = await Promise.all([
      store.readSmallTexts(
        changes.flatMap((change) => change.before ?? []),
        maxFileBytes,
      ),
      store.readSmallTexts(
        changes.flatMap((change) => change.after ?? []),
        maxFileBytes,
      ),
      this.scanRepository('secret files'),
    ]);
    const lines = new Set<string>();
    let fatal = false;
    for (const { path, text } of after) {
      const placeholders = (text.match(placeholderPattern) ?? []).map((value) => ({
        value,
        isCertain: true,
      }));
      const copied = [...known, ...listOwnKeys()].filter((secret) => text.includes(toText(secret)));
      for (const secret of [...placeholders, ...copied, ...(await findSecrets(text, path))]) {
        if (before.some((file) => file.text.includes(toText(secret)))) continue;
        lines.add(`${path}:${text.slice(0, text.indexOf(toText(secret))).split('\n').length}`);
        fatal ||= secret.isCertain && !(await this.isInRepository(secret.value));
      }
    }
    if (lines.size === 0) return undefined;
    const advice =
      'Read it from the environment. For a test, make one at run time, or use a value that is plainly made up.';
    return {
      text: `Your change adds what looks like a real secret, at ${[...lines].slice(0, 10).join(', ')}. ${advice}`,
      fatal,
    };
  }

  /** Puts the secrets back into a call's arguments, which are JSON. */
  private async restore(args: string): Promise<string> {
    let restored = args;
    for (const placeholder of new Set(args.match(placeholderPattern))) {
      const value = await this.findValue(placeholder);
      restored = restored.replaceAll(placeholder, () => JSON.stringify(value).slice(1, -1));
    }
    return restored;
  }

  private async findValue(placeholder: string): Promise<string> {
    const find = (secrets: Iterable<Secret>): string | undefined =>
      [...secrets].find(({ value }) => this.toPlaceholder(value) === placeholder)?.value;
    const ownKey = find(listOwnKeys());
    const value =
      ownKey ??
      find(this.secrets.values()) ??
      find(await this.scanRepository('secret files')) ??
      find(await this.scanRepository('all files'));
    if (value !== undefined && ownKey === undefined) return value;
    // One of troupe's own keys gets into a checkout only if it was there already.
    if (await this.isInRepository(value ?? placeholder)) return value ?? placeholder;
    throw new ToolError(
      `${placeholder} stands for a secret that is not in the repository, so nothing was done. Leave it out.`,
    );
  }

  private scanRepository(which: 'secret files' | 'all files'): Promise<Secret[]> {
    const scan = async (): Promise<Secret[]> => {
      const isWanted = ({ path }: TreeEntry): boolean =>
        which === 'all files' || isSecretFile(path);
      const entries = (await this.store.listEntries(this.start)).filter(isWanted);
      const found: Secret[] = [];
      for (const { path, text } of await this.store.readSmallTexts(entries, maxFileBytes)) {
        found.push(...(await findSecrets(text, which === 'all files' ? undefined : path)));
      }
      this.remember(found);
      return found;
    };
    if (!this.scans.has(which)) this.scans.set(which, scan());
    return this.scans.get(which) as Promise<Secret[]>;
  }

  private async isInRepository(text: string): Promise<boolean> {
    // On standard input, since other users can read a command's arguments.
    return (
      (await this.store.git(['grep', '-l', '-F', '-f', '-', this.start], {
        input: `${text}\n`,
        allow: [1],
      })) !== ''
    );
  }

  private remember(secrets: Secret[]): void {
    for (const secret of secrets)
      if (!secret.value.includes('REDACTED_')) this.secrets.set(toText(secret), secret);
  }

  private replace(text: string, secrets: Secret[]): string {
    return secrets
      .filter((secret) => text.includes(toText(secret)))
      .sort((a, b) => b.value.length - a.value.length)
      .reduce(
        (rest, secret) =>
          rest.replaceAll(
            toText(secret),
            () => (secret.prefix ?? '') + this.toPlaceholder(secret.value),
          ),
        text,
      );
  }

  private toPlaceholder(value: string): string {
    return `REDACTED_${createHmac('sha256', this.salt).update(value).digest('hex').slice(0, 10)}`;
  }
}

function toText({ prefix = '', value }: Secret): string {
  return prefix + value;
}

function listOwnKeys(): Secret[] {
  return listRegisteredSecrets().map((value) => ({ value, isCertain: true }));
}
