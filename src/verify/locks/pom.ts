import { withoutLayout } from '../runners/source-text.ts';

/** Each pattern also matches comments, so that a fragment inside one is not taken for a live one. */
const lockedFragments = [
  /<plugin>(?:(?!<\/plugin>)[^])*?maven-(?:surefire|failsafe)-plugin[^]*?<\/plugin>/,
  /<(skipTests|skipITs|skipExec|test|groups|excludedGroups|argLine|testSourceDirectory|test(?:Ex|In)cludes)\s*>[^]*?<\/\1\s*>/,
  /<((?:maven\.test|surefire|failsafe)\.(?![\w.-]*version)[\w.-]+)\s*>[^]*?<\/\1\s*>/,
  /<dependency>(?=(?:(?!<\/dependency>)[^])*?<systemPath>)(?:(?!<\/dependency>)[^])*?(?:junit|assertj|hamcrest|testng)[^]*?<\/dependency>/,
].map((pattern) => new RegExp(`<!--[^]*?-->|${pattern.source}`, 'g'));

export function keepPom(before: string, after: string): string {
  let kept = after;
  for (const pattern of lockedFragments) {
    const old = (before.match(pattern) ?? []).filter(steersTests);
    kept = kept.replace(pattern, (fragment) => {
      if (fragment.startsWith('<!--')) return fragment;
      const index = old.findIndex((candidate) => identityOf(candidate) === identityOf(fragment));
      const [original] = index < 0 ? [] : old.splice(index, 1);
      if (original) return meaningOf(original) === meaningOf(fragment) ? fragment : original;
      if (!steersTests(fragment)) return fragment;
      return fragment.startsWith('<plugin>')
        ? fragment.replace(/<(configuration|executions|dependencies)\b[^]*<\/\1>/g, '')
        : '';
    });
    // There is no telling where a fragment that was removed belongs.
    if (old.length > 0) return before;
  }
  return kept;
}

/** Naming a version of surefire steers nothing, and JUnit 5 needs it. */
function steersTests(fragment: string): boolean {
  return fragment.startsWith('<plugin>')
    ? /<(configuration|executions|dependencies)\b/.test(fragment)
    : !fragment.startsWith('<!--');
}

function identityOf(fragment: string): string | undefined {
  return (/<artifactId>[^<]*/.exec(fragment) ?? /^<[\w.-]+/.exec(fragment))?.[0];
}

function meaningOf(fragment: string): string {
  return withoutLayout(fragment.replace(/<version>[^<]*<\/version>/, ''));
}
