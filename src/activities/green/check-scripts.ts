type Manifest = { scripts?: Record<string, string> };

/**
 * `npm run lint` is only as strict as the script behind it, so scripts that a check runs are locked along with the
 * tests. `start` and `build` are part of the product, and a script that did not exist yet may be written.
 */
export function keepCheckScripts(before: string | undefined, after: string | undefined, commands: string[]): string | undefined {
  const old = parsed(before)?.scripts ?? {};
  const locked = new Set(commands.flatMap(scriptsRunBy).filter((name) => name in old));
  for (const name of locked) for (const inner of scriptsRunBy(old[name] ?? '')) if (inner in old) locked.add(inner);
  if (locked.size === 0) return after;

  const manifest = parsed(after);
  if (!manifest) return before;
  const names = [...locked].flatMap((name) => [`pre${name}`, name, `post${name}`]);
  if (names.every((name) => manifest.scripts?.[name] === old[name])) return after;
  const scripts = { ...manifest.scripts, ...Object.fromEntries(names.map((name) => [name, old[name]])) };
  return `${JSON.stringify({ ...manifest, scripts }, null, /^[ \t]+/m.exec(after ?? '')?.[0] ?? 2)}\n`;
}

function scriptsRunBy(command: string): string[] {
  const names = [...command.matchAll(/\b(?:npm|pnpm|yarn)(?: +(?:run-script|run|-[\w-]+))* +([\w:.-]+)/g)].map((match) => match[1] ?? '');
  return names.filter((name) => name !== 'start' && name !== 'build');
}

function parsed(text: string | undefined): Manifest | undefined {
  try {
    return JSON.parse(text?.replace(/^\uFEFF/, '') ?? '') ?? undefined;
  } catch {
    return undefined;
  }
}
