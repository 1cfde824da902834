import { isSecretFile } from '../core/secrets.ts';

/** A secret that a text holds. */
export interface Secret {
  /** One line of it: a private key gives a secret for each of its lines. */
  value: string;
  /** What must stand before it, where the value alone is an ordinary word such as `postgres`. */
  prefix?: string;
  /** It has the form of a provider's token or of a private key, so it is no mere example. */
  isCertain: boolean;
}

/** These read files from disk, or let a comment turn the other rules off. */
const unusedRules = /-(gcp|filter-comments)$/;
const addressRules = /-(basicauth|database-connection-string)$/;
/** Stripe's live keys and Google's API keys, which secretlint's releases for Node 20 lack. */
const otherTokens = /\b(?:[sr]k_live_[A-Za-z\d]{20,}|AIza[\w-]{35})(?![\w-])/g;
/** A key's body, also where a diff marks its lines, JSON escapes them, or the end is missing. */
const privateKey =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:\\[rn]|(?!-----[A-Z])[\w\s+/=:,-])+)(?=-----END|$)/g;
const secretName = /key|secret|token|passw|pass$|pwd|credential|auth$|salt|private|signing|dsn/i;
/** `NAME=value`, `name: value` or `"name": "value"`, alone on its line. */
const setting =
  /^[+-]?[ \t]*(?:export )?["']?([\w./:-]{1,200})["']?[ \t]*[=:][ \t]*["']?(.*?)["']?,?(?: +#.*)?\r?$/gm;
/** A line of a .env file, as a command, a diff or a search shows it. */
const variable =
  /(?:^[+-]?|:)(?:export )?([A-Z][A-Z\d_]{1,100})=["']?([^\s"'$(){}<>,;]+)["']?\r?$/gm;
const addressPassword = /:\/\/[^\s:/@]{0,200}:([^\s/@]{1,200})@/g;
const minValueLength = 4;

/** Finds the secrets in a file's text or, with no path, in a prompt or a command's output. */
export async function findSecrets(text: string, path?: string): Promise<Secret[]> {
  const certain = [...(text.match(otherTokens) ?? []), ...findKeyLines(text)];
  const found = [
    ...(await runRules(text, path)),
    ...certain.map((value) => ({ value, isCertain: true })),
  ];
  if (path !== undefined) return isSecretFile(path) ? [...found, ...findSettings(text)] : found;

  // `git log -p` also shows secret files that have since been deleted.
  const diffs = text
    .split(/^(?=diff --git )/m)
    .filter((diff) => isSecretFile(/^diff --git .* b\/(.*)/.exec(diff)?.[1] ?? ''));
  return [...found, ...findAssignments(text, variable), ...diffs.flatMap(findSettings)];
}

/** Runs secretlint's rules without its core, whose profiler keeps a record of every call for good. */
async function runRules(content: string, filePath = ''): Promise<Secret[]> {
  const { rules } = await import('@secretlint/secretlint-rule-preset-recommend');
  const secrets: Secret[] = [];
  for (const rule of rules.filter(({ meta }) => !unusedRules.test(meta.id))) {
    const report = ({
      message,
    }: {
      message: { id: string; data: Record<string, string> };
    }): void => {
      const value = Object.values(message.data).findLast((part) => content.includes(part));
      // An account's number is no secret, and private keys are taken line by line.
      if (!value || /AccountID|PrivateKey/.test(message.id)) return;
      if (addressRules.test(rule.meta.id)) secrets.push(...findPasswords(value));
      else secrets.push({ value, isCertain: true });
    };
    const createTranslator =
      () =>
      (id: string, data = {}) => ({ id, data });
    const handlers = rule.create({ report, createTranslator } as never, { enableIDScanRule: true });
    await handlers.file?.({ content, filePath } as never);
  }
  return secrets;
}

function findKeyLines(text: string): string[] {
  return [...text.matchAll(privateKey)]
    .flatMap(([, body = '']) => body.split(/\\[rn]|[\r\n]/))
    .map((line) => line.trim().replace(/^[+-]/, ''))
    .filter((line) => /^[\w+/=-]{8,}$/.test(line));
}

/** The secrets among the settings of a file that is meant to hold some. */
function findSettings(text: string): Secret[] {
  const netrc = /\b(password) +(\S+)/g;
  return [
    ...findAssignments(text, setting),
    ...findAssignments(text, netrc),
    ...findPasswords(text),
  ];
}

function findAssignments(text: string, pattern: RegExp): Secret[] {
  return [...text.matchAll(pattern)].flatMap(([line, name = '', value = '']) => {
    const isNamed =
      secretName.test(name) && !/^(true|false|null|none|\$.*|[./~].*|.*:\/\/.*)$/i.test(value);
    const isRandom = pattern === setting && /^(?=.*\d)(?=.*[a-z])[\w+=-]{16,}$/i.test(value);
    if (!(isNamed || isRandom) || value.length < minValueLength) return [];
    return toSecret(value, line.slice(line.indexOf(name), line.lastIndexOf(value)));
  });
}

function findPasswords(text: string): Secret[] {
  return [...text.matchAll(addressPassword)]
    .filter(([, password = '']) => !/^[$%{<]/.test(password))
    .map(([whole, password = '']) => toSecret(password, whole.slice(0, -password.length - 1)));
}

function toSecret(value: string, prefix: string): Secret {
  const isOrdinary = value.length < 8 || /^([a-z_-]{1,11}|\d+)$/i.test(value);
  return { value, isCertain: false, ...(isOrdinary && { prefix }) };
}
