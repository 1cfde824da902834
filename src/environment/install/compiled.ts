import type { Folder } from './folder.ts';
import type { Ecosystem, Project } from './project.ts';

// Go, Cargo, Maven and Gradle keep their packages in HOME, and fetch what is missing as they build.

const fixedHome = '"${TROUPE_FIXED_HOME:-$HOME}"';

/** Go touches each cached file that is an hour old when it uses it, and an overlay then copies the file: 100 MB in each checkout. */
const postdateCache = 'find "$(go env GOCACHE)" -type f -exec touch -t 209901010000 {} +';
const compileTesting = `cd "$(mktemp -d)" && echo 'module seed' > go.mod && printf 'package seed\\nimport "testing"\\nfunc TestSeed(t *testing.T) {}\\n' > seed_test.go && go test . && ${postdateCache}`;
/** An empty build cache would compile Go's standard library again in each checkout. */
export const goLibrary: Project = {
  id: "Go's standard library",
  dir: '.',
  commands: [compileTesting],
  inputs: [],
  version: 'go version',
  fetchesItself: true,
};

/** Modules up to this size share one build cache, unless they download something. */
const maxSmallGoFiles = 5;

export const go: Ecosystem = {
  words: /\b(?<!\.)(go|gotestsum|golangci-lint|staticcheck)\s/,
  findRoots: (folder) =>
    ['go.work', 'go.mod'].flatMap((name) => folder.findEnclosing(name)).slice(0, 1),
  plan(root, command) {
    const inputs = root.listInputs(/(^|\/)go\.(mod|sum|work)$/);
    const downloads =
      !root.has('vendor/modules.txt') && mentions(inputs, /^\s*(require|toolchain)\b/m);
    const isSmall = root.list(/\.go$/).length <= maxSmallGoFiles;
    const module = toProject('go', root, {
      activate: `export GOMODCACHE=${fixedHome}/go/pkg/mod`,
      // With no command there would be no install, and each checkout would compile all that it imports.
      commands: downloads ? ['go mod download -modcacherw'] : isSmall ? [] : ['go list -m'],
      precompile: `go test -count=1 -exec true ./...; go vet ./...; ${compileTesting}`,
      lock: 'GOWORK=off go list -e -mod=mod -deps -test ./... >/dev/null',
      inputs,
      version: 'go version',
    });
    const usual = module.commands.length > 0 ? [module] : [goLibrary, module];
    // The race detector has its own build of every package.
    const forRace = {
      ...module,
      id: `go -race ${root.dir}`,
      commands: downloads ? module.commands : ['go list -m'],
      precompile: `export GOFLAGS="$GOFLAGS -race"; go test -count=1 -exec true ./...; ${compileTesting}`,
    };
    const others = command.replaceAll(/go test[^;&|\n]* -race\b/g, '');
    if (others === command) return usual;
    return go.words.test(others) ? [...usual, forRace] : [forRace];
  },
};

/** Stands in for each of the repository's own sources. Cargo tracks the variable, so it never reuses what is made of this. */
const rustStub = 'const _: &str = env!("TROUPE_SHARED_INSTALL"); fn main() { }';
const compileCrates = (
  isEveryFeatureToo: boolean,
): string => `mkdir -p target && find "$OLDPWD" '(' -samefile target -o -name .git -o -name .cargo ')' -prune -o -type f '(' \\
  -name '*.rs' -exec sh -c 'for file; do echo "$0" > "$file"; done' '${rustStub}' {} + -o \\
  ! -name 'Cargo.*' ! -name 'rust-toolchain*' -exec rm {} + ')' && cargo test --workspace --no-run
${isEveryFeatureToo ? 'cargo test --workspace --no-run --all-features' : ''}
find target/debug -maxdepth 1 -type f -delete`;
const listsCrates = /^\[.*dependencies(\]\s*(#.*\n\s*)*[\w"]|\.)/m;

export const cargo: Ecosystem = {
  words: /\bcargo\s/,
  findRoots(folder) {
    const enclosing = folder.findEnclosing('Cargo.toml');
    const workspace = enclosing.find((outer) => /^\[workspace/m.test(outer.read('Cargo.toml')));
    return workspace ? [workspace] : enclosing.slice(0, 1);
  },
  plan(root, _, jobs) {
    const inputs = root.listInputs(/(^|\/)Cargo\.(toml|lock)$|^\.cargo\/config/);
    return toProject('cargo', root, {
      activate: `export CARGO_HOME=${fixedHome}/.cargo`,
      commands: mentions(inputs, listsCrates) ? ['cargo fetch'] : [],
      // A crate with no source file yet has no target, and Cargo refuses its manifest.
      fallback: ['mkdir -p src && touch src/lib.rs && cargo fetch'],
      precompile: compileCrates(
        jobs.flat().some(({ command }) => /^cargo test.*-features/.test(command)),
      ),
      output: root.toPath('target'),
      lock: 'cargo update --workspace',
      inputs,
      version: 'rustc --version',
    });
  },
};

/** With no test run, a threshold of coverage would stop the build before its later plugins are fetched. */
const noTests = `-D{,it.}'test=*#noSuchTest' -DfailIfNoTests=false -D{surefire,failsafe,it}.failIfNoSpecifiedTests=false -Dmaven.compiler.failOnError=false -D{jacoco,gpg,maven.javadoc}.skip`;
const failIfUnresolved = `awk '{ print } /ERROR.*(Could not resolve|could not be resolved|Non-(resolv|pars)|could not read)/ { failed = 1 } END { exit failed }'`;
/** Surefire fetches its provider only when it finds a test class. If it found none, it is given an empty one. */
const lacksProvider = `[ -n "$TROUPE_SHARED_INSTALL" ] && ! ls "$HOME"/.m2/repository/org/apache/maven/surefire 2>/dev/null | grep -qE '^surefire-(junit|testng)'`;
/** `find` would replace `{}` with a path. */
const addProbes = `find . -name pom.xml -execdir sh -c 'rm -rf src target; mkdir -p src/test/java; echo "public class ProbeTest { }" > src/test/java/ProbeTest.java' ';'`;

export const maven: Ecosystem = {
  words: /\bmvnw?\s/,
  findRoots: (folder) => folder.findEnclosing('pom.xml').slice(-1),
  plan(root, command) {
    const pick = (words: string): string =>
      command.match(new RegExp(` (${words})(?![\\w:-])(?<=\\bmvnw?\\b.*)`, 'g'))?.join('') ?? '';
    const mvn = `mvn -B -ntp --fail-never${pick('-P ?[\\w.,-]+')}`;
    const inputs = root.listInputs(/(^|\/)pom\.xml$|^\.mvn\//);
    // One module may need another's jar.
    const packages = pick('package') || mentions(inputs, /<modules>/);
    const phase = pick('verify|install') ? 'verify' : packages ? 'package' : 'test';
    const checks = pick('[\\w-]+:check');
    const onlyChecks = checks && !pick('[\\w-]*compile|test|package|verify|install');
    const goals = onlyChecks ? checks : `${pick('clean')} ${phase}${checks}`;
    const probe = `if ${lacksProvider}; then ${addProbes} 2>/dev/null; ${mvn} -q compiler:testCompile surefire:test; fi`;
    const pinned = useWrapper(root, 'mvn', '.mvn/wrapper/maven-wrapper.properties', '.m2');
    return toProject('maven', root, {
      // Java takes its home folder from the system, which only bubblewrap sets to HOME.
      activate: `echo 'set -- -Dmaven.repo.local="$HOME/.m2/repository" "$@"' > "$HOME/.mavenrc"; export MAVEN_USER_HOME="$HOME/.m2"\n${pinned.activate}`,
      // A build that runs no test is over before Java's second compiler pays.
      prepare: `export MAVEN_OPTS="-XX:TieredStopAtLevel=1 $MAVEN_OPTS"\n${pinned.prepare}`,
      commands: [
        `set -o pipefail; ${mvn} ${noTests}${goals} | ${failIfUnresolved}`,
        ...(onlyChecks ? [] : [probe]),
      ],
      inputs,
      usesOwnCode: mentions(inputs, /exec-maven|antrun|groovy|<systemPath>|<modules>/),
    });
  },
};

const resolveAll = `allprojects { project -> tasks.register("resolveAll") { doLast {
  project.configurations.findAll { it.canBeResolved }.each { try { it.resolve() } catch (error) { println error.cause ?: error } }
} } }`;
const gradleFiles =
  /\.gradle(\.kts)?$|(^|\/)gradle\.(properties|lockfile)$|^(gradle|buildSrc|build-logic)\//;

export const gradle: Ecosystem = {
  words: /\b(?<!\.)gradlew?\s/,
  findRoots: (folder) =>
    ['settings', 'build']
      .flatMap((name) => folder.findEnclosing(`${name}.gradle`, `${name}.gradle.kts`))
      .slice(0, 1),
  plan(root) {
    const pinned = useWrapper(
      root,
      'gradle',
      'gradle/wrapper/gradle-wrapper.properties',
      '.gradle',
    );
    return toProject('gradle', root, {
      activate: `export GRADLE_USER_HOME="$HOME/.gradle"\n${pinned.activate}`,
      prepare: `${pinned.prepare}\necho '${resolveAll}' > "$TMPDIR/resolve-all.gradle"`,
      commands: [
        'gradle --no-daemon -Dorg.gradle.configuration-cache=false --init-script "$TMPDIR/resolve-all.gradle" resolveAll',
      ],
      inputs: root.listInputs(gradleFiles),
      usesOwnCode: true,
    });
  },
};

/**
 * Has the repository's wrapper fetch the version that it pins, and puts that on PATH. If the wrapper
 * cannot, the machine's program is left there.
 */
function useWrapper(
  root: Folder,
  program: string,
  settings: string,
  home: string,
): { activate: string; prepare: string } {
  const name = /^distributionUrl.*\/([\w.-]+?)(-bin|-all)?\.(zip|tar)/m.exec(
    root.read(settings),
  )?.[1];
  if (!name) return { activate: '', prepare: '' };
  const activate = `for bin in "$HOME"/${home}/wrapper/dists/${name}{,-bin,-all}/*/{,*/}bin; do [ ! -d "$bin" ] || PATH=$bin:$PATH; done`;
  return { activate, prepare: `bash ./${program}w --version\n${activate}` };
}

function toProject(name: string, { dir }: Folder, plan: Omit<Project, 'id' | 'dir'>): Project {
  return { id: `${name} ${dir}`, dir, fetchesItself: true, ...plan };
}

function mentions(inputs: Project['inputs'], pattern: RegExp): boolean {
  return inputs.some(([, text]) => pattern.test(String(text)));
}
