import { posix } from 'node:path';
import { type Ecosystem, findEnclosing, listInputs, type Project } from './project.ts';

// Go, Cargo, Maven and Gradle keep their packages in HOME, and fetch what is missing as they build.
const common = { tools: [], fetchesItself: true };

const fixedHome = '"${TROUPE_FIXED_HOME:-$HOME}"';

const compileTesting = `cd "$(mktemp -d)" && echo 'module seed' > go.mod && printf 'package seed\\nimport "testing"\\nfunc TestSeed(t *testing.T) {}\\n' > seed_test.go && go test .`;
/** An empty build cache would compile Go's standard library again in each checkout. */
const goLibrary: Project = {
  ...common,
  id: "Go's standard library",
  dir: '.',
  commands: [compileTesting],
  inputs: [],
  version: 'go version',
};

/** Modules up to this size share one build cache, unless they download something. */
const maxSmallGoFiles = 5;

export const go: Ecosystem = {
  words: /\b(?<!\.)(go|gotestsum|golangci-lint|staticcheck)\s/,
  findProjects: (files, dir) =>
    [...findEnclosing(files, dir, 'go.work'), ...findEnclosing(files, dir, 'go.mod')].slice(0, 1),
  plan(dir, { files }) {
    const inputs = listInputs(files, dir, /(^|\/)go\.(mod|sum|work)$/);
    const isVendored = files.paths.includes(posix.join(dir, 'vendor/modules.txt'));
    const downloads =
      !isVendored && inputs.some(([, text]) => /^\s*(require|toolchain)\b/m.test(String(text)));
    const isSmall = files.paths.filter((path) => path.endsWith('.go')).length <= maxSmallGoFiles;
    const module: Project = {
      ...common,
      id: `go ${dir}`,
      dir,
      activate: `export GOMODCACHE=${fixedHome}/go/pkg/mod`,
      // With no command there would be no install, and each checkout would compile all that it imports.
      commands: downloads ? ['go mod download -modcacherw'] : isSmall ? [] : ['go list -m'],
      precompile: { command: `go test -count=1 -exec true ./...; go vet ./...; ${compileTesting}` },
      lock: 'GOWORK=off go list -e -mod=mod -deps -test ./... >/dev/null',
      inputs,
      version: 'go version',
    };
    return module.commands.length > 0 ? [module] : [goLibrary, module];
  },
};

/** Stands in for each of the repository's own sources. Cargo tracks the variable, so it never reuses what is made of this. */
const rustStub = 'const _: &str = env!("TROUPE_SHARED_INSTALL"); fn main() { }';
const compileCrates = `mkdir -p target && find "$OLDPWD" '(' -samefile target -o -name .git -o -name .cargo ')' -prune -o -type f '(' \\
  -name '*.rs' -exec sh -c 'for file; do echo "$0" > "$file"; done' '${rustStub}' {} + -o \\
  ! -name 'Cargo.*' ! -name 'rust-toolchain*' -exec rm {} + ')' && cargo test --workspace --no-run
find target/debug -maxdepth 1 -type f -delete`;

export const cargo: Ecosystem = {
  words: /\bcargo\s/,
  findProjects(files, dir) {
    const enclosing = findEnclosing(files, dir, 'Cargo.toml');
    return [
      ...enclosing.filter((folder) =>
        /^\[workspace/m.test(files.read(posix.join(folder, 'Cargo.toml')) ?? ''),
      ),
      ...enclosing,
    ].slice(0, 1);
  },
  plan(dir, { files }) {
    const inputs = listInputs(files, dir, /(^|\/)Cargo\.(toml|lock)$|^\.cargo\/config/);
    const commands = inputs.some(([, text]) =>
      /^\[.*dependencies(\]\s*(#.*\n\s*)*[\w"]|\.)/m.test(String(text)),
    )
      ? ['cargo fetch']
      : [];
    // A crate with no source file yet has no target, and Cargo refuses its manifest.
    const fallback = ['mkdir -p src && touch src/lib.rs && cargo fetch'];
    return [
      {
        ...common,
        id: `cargo ${dir}`,
        dir,
        activate: `export CARGO_HOME=${fixedHome}/.cargo`,
        commands,
        fallback,
        precompile: { command: compileCrates, output: posix.join(dir, 'target') },
        lock: 'cargo update --workspace',
        inputs,
        version: 'rustc --version',
      },
    ];
  },
};

const noTests = `'-Dtest=*#noSuchTest' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false -Dmaven.compiler.failOnError=false`;
const failIfUnresolved = `awk '{ print } /ERROR.*(Could not resolve|could not be resolved|Non-(resolv|pars)|could not read)/ { failed = 1 } END { exit failed }'`;
/** Surefire fetches its provider only when it finds a test class. If it found none, it is given an empty one. */
const lacksProvider = `[ -n "$TROUPE_SHARED_INSTALL" ] && ! ls "$HOME"/.m2/repository/org/apache/maven/surefire 2>/dev/null | grep -qE '^surefire-(junit|testng)'`;
/** `find` would replace `{}` with a path. */
const addProbes = `find . -name pom.xml -execdir sh -c 'rm -rf src target; mkdir -p src/test/java; echo "public class ProbeTest { }" > src/test/java/ProbeTest.java' ';'`;

export const maven: Ecosystem = {
  words: /\bmvnw?\s/,
  findProjects: (files, dir) => findEnclosing(files, dir, 'pom.xml').slice(-1),
  plan(dir, { files, command }) {
    const mvn = `${/\bmvnw\s/.test(command) ? './mvnw' : 'mvn'} -B -ntp --fail-never`;
    const inputs = listInputs(files, dir, /(^|\/)pom\.xml$|^\.mvn\//);
    const phase = /\bmvnw?\s.*\b(verify|install)\b/.test(command) ? 'verify -DskipITs' : 'package';
    const commands = [
      `set -o pipefail; ${mvn} ${noTests} clean ${phase} | ${failIfUnresolved}`,
      `if ${lacksProvider}; then ${addProbes} 2>/dev/null; ${mvn} -q compiler:testCompile surefire:test; fi`,
    ];
    // Java takes its home folder from the system, not from HOME.
    const activate = `echo 'set -- -Dmaven.repo.local="$HOME/.m2/repository" "$@"' > "$HOME/.mavenrc"; export MAVEN_USER_HOME="$HOME/.m2"`;
    const usesOwnCode = inputs.some(([, text]) =>
      /exec-maven|antrun|groovy|<systemPath>|<modules>/.test(String(text)),
    );
    return [{ ...common, id: `maven ${dir}`, dir, activate, commands, inputs, usesOwnCode }];
  },
};

const resolveAll = `allprojects { project -> tasks.register("resolveAll") { doLast {
  project.configurations.findAll { it.canBeResolved }.each { try { it.resolve() } catch (error) { println error.cause ?: error } }
} } }`;

export const gradle: Ecosystem = {
  words: /\b(?<!\.)gradlew?\s/,
  findProjects: (files, dir) =>
    ['settings', 'build']
      .flatMap((name) => findEnclosing(files, dir, `${name}.gradle`, `${name}.gradle.kts`))
      .slice(0, 1),
  plan(dir, { files, command }) {
    const program = /\bgradlew\s/.test(command) ? './gradlew' : 'gradle';
    const prepare = `echo '${resolveAll}' > "$TMPDIR/resolve-all.gradle"`;
    const commands = [
      `${program} --no-daemon -Dorg.gradle.configuration-cache=false --init-script "$TMPDIR/resolve-all.gradle" resolveAll`,
    ];
    const inputs = listInputs(
      files,
      dir,
      /\.gradle(\.kts)?$|(^|\/)gradle\.(properties|lockfile)$|^(gradle|buildSrc|build-logic)\//,
    );
    return [
      {
        ...common,
        id: `gradle ${dir}`,
        dir,
        activate: 'export GRADLE_USER_HOME="$HOME/.gradle"',
        prepare,
        commands,
        inputs,
        usesOwnCode: true,
      },
    ];
  },
};
