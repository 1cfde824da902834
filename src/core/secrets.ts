const minSecretLength = 8;
const minTokenLength = 20;
const tokenVariables = ['GITHUB_TOKEN', 'GH_TOKEN', 'TEMPORAL_API_KEY'];

const secrets = new Set<string>();

/** From now on, `mask` takes these out of every text. */
export function registerSecrets(...values: (string | undefined)[]): void {
  for (const value of values)
    if (value && value.trim().length >= minSecretLength) secrets.add(value.trim());
}

/** Replaces secrets with `***`. Everything that is stored, shown or sent to a model passes through here. */
export function mask(text: string): string {
  const longestFirst = [...secrets].sort((a, b) => b.length - a.length);
  return longestFirst.reduce((masked, secret) => masked.replaceAll(secret, '***'), text);
}

/** An address's password, or the token that stands in the place of its user. Git repeats that one in its messages. */
export function findSecretInUrl(address = ''): string | undefined {
  const { username = '', password } = URL.parse(address) ?? {};
  return password || (username.length >= minTokenLength ? username : undefined);
}

registerSecrets(...tokenVariables.map((name) => process.env[name]));
