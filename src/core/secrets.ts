const minSecretLength = 8;
const minTokenLength = 20;
const tokenVariables = ['GITHUB_TOKEN', 'GH_TOKEN', 'TEMPORAL_API_KEY'];

const secretFiles = [
  /(^|\/)(\.env(rc|[._-].*)?|[^/]*\.env|\.(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg))$/,
  /(^|\/)id_(rsa|dsa|ecdsa|ed25519)[^/.]*$|\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|tfvars|tfstate)$/,
  /(^|[/._-])(secrets?|credentials|service[-_]?account)([._-][^/]*)?\.(json|ya?ml|toml|ini|conf|txt|properties)$/,
  /(^|\/)(\.?secrets?\/[^/]*\.(conf|txt|json|ya?ml)|\.?secrets?\/[^/.]+|\.aws\/credentials|\.docker\/config\.json|\.kube\/config|kubeconfig)$/,
];
const exampleFile = /[._-](example|sample|template|dist|defaults|schema)(\.\w+)?$/;

const secrets = new Set<string>();

/** True of a file whose name says that it holds secrets. No prompt quotes one. */
export function isSecretFile(path: string): boolean {
  const name = path.toLowerCase();
  return !exampleFile.test(name) && secretFiles.some((pattern) => pattern.test(name));
}

/** From now on, `mask` takes these out of every text. */
export function registerSecrets(...values: (string | undefined)[]): void {
  for (const value of values)
    if (value && value.trim().length >= minSecretLength) secrets.add(value.trim());
}

export function listRegisteredSecrets(): string[] {
  return [...secrets];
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
