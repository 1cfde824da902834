import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { findOnPath } from '../../programs.ts';
import { quoteShellWord } from '../../shell.ts';
import { InstallError, type Job, type Need, type Provision, sharedNeed } from '../ecosystem.ts';
import { dependencyCache, digest } from '../installer.ts';
import type { Site } from '../site.ts';
import { outermost } from '../tree.ts';
import { openMirror } from './mirror.ts';
import { type Remote, remotesFor } from './remotes.ts';

/** Surefire fetches its provider only when it finds a test to run. */
const standIns = {
  'src/main/java/Probe.java': 'class Probe {}\n',
  'src/test/java/ProbeTest.java': 'public class ProbeTest {}\n',
};

const unresolved =
  /Could not (resolve|find artifact)|could not be resolved|Non-(resolvable|parseable)|could not read \d+ project/;

export function mavenNeeds(job: Job): Need[] {
  const projects = outermost(job.tree.projectsWith('pom.xml'));
  return sharedNeed(projects, 'pom.xml', () => provide(job, projects));
}

/**
 * Maven cannot resolve without running the plugins that a POM names. So it rehearses a build with no network but troupe's
 * mirror, which holds the credentials, and the mirror's own copies become the repository: the rehearsal cannot alter them.
 */
async function provide({ tree, installer }: Job, projects: string[]): Promise<Provision> {
  const maven = await findOnPath('mvn');
  const version = await installer.require(
    'Maven',
    'echo "<settings/>" > none.xml && mvn -B -s none.xml -gs none.xml --version',
  );
  const modules = tree.foldersWith('pom.xml');
  const poms = modules.map((folder) => join(folder, 'pom.xml'));
  const settings = projects.flatMap((project) =>
    ['maven.config', 'extensions.xml'].map((name) => join(project, '.mvn', name)),
  );
  const files = Object.fromEntries([...poms, ...settings].map((path) => [path, tree.read(path)]));
  const remotes = await remotesFor(tree, poms);
  const repository = dependencyCache('maven-repository', digest(remotes.map(({ url }) => url)));

  const recipe = {
    kind: 'maven',
    inputs: [maven, version, files, repository],
    notice: 'Downloading Maven artifacts',
  };
  const folder = await installer.once(recipe, async (site) => {
    site.write('tree', files);
    for (const module of modules) site.write(join('tree', module), standIns);
    await rehearse(site, projects, remotes, repository);
    const options = mavenOptions(site.path('settings.xml'), quoteShellWord(repository));
    site.write('.', {
      'settings.xml': settingsXml('https://offline.invalid'),
      'bin/mvn': `#!/bin/sh\nexec ${quoteShellWord(maven ?? '')} --offline ${options} "$@"\n`,
    });
  });
  return { readable: [folder, repository], path: [join(folder, 'bin')] };
}

async function rehearse(
  site: Site,
  projects: string[],
  remotes: Remote[],
  repository: string,
): Promise<void> {
  const mirror = await openMirror(remotes, repository);
  try {
    site.write('.', { 'rehearsal.xml': settingsXml(`http://127.0.0.1:${mirror.port}`) });
    for (const project of projects) {
      const maven = `mvn -B -q ${mavenOptions(site.path('rehearsal.xml'), '"$HOME/repository"')} -f ${quoteShellWord(project)}`;
      // A plugin that misses the real sources ends the first build early; the second still reaches Surefire.
      const command = `${maven} --fail-at-end clean package || ${maven} -fn compiler:testCompile surefire:test >/dev/null`;
      const { output, timedOut } = await site.attempt(command, {
        cwd: 'tree',
        ports: [mirror.port],
      });
      mirror.throwIfUnreachable();
      if (timedOut || unresolved.test(output)) throw new InstallError(output.slice(0, 4000));
    }
  } finally {
    mirror.close();
    await rm(site.path('tree'), { recursive: true, force: true });
  }
}

function mavenOptions(settings: string, quotedRepository: string): string {
  return `-s ${quoteShellWord(settings)} -gs ${quoteShellWord(settings)} -Dmaven.repo.local=${quotedRepository}`;
}

function settingsXml(mirror: string): string {
  return `<settings><mirrors><mirror><id>troupe</id><mirrorOf>*</mirrorOf><url>${mirror}</url></mirror></mirrors></settings>\n`;
}
