import { assignment, splitCommands } from '../shell-words.ts';
import type { CiStep } from './types.ts';

/** Prefixes that only start another program. */
const launcher =
  /^((npx|bunx|pnpx|uvx|pipx run|cross-env|env|time|xvfb-run|(npm|pnpm|yarn|bundle) exec|(uv|poetry|pipenv|pdm|hatch|rye) run|(python[\d.]* -\w*m )?coverage run|c8|nyc)( --(with|extra|group|python|source|rcfile|omit) \S+| -[\w-]+(=\S+)?)*|python[\d.]*( -[WX] ?\S+| -[a-zA-Z]+)*|\w+=\S*) /;
const packageScript = String.raw`(npm|pnpm|yarn|bun)( (--filter|-F|-w|--workspace|--prefix|-C|workspace) \S+| -[\w-]+(=\S+)?)*( run(-script)?)?( -[\w-]+)*`;
const task = `(${packageScript}|make( -\\S+)*|turbo( run)?)`;

const leftOut = [
  /\b(publish|deploy|upload|codecov|coveralls|twine|semantic-release|goreleaser|sonar\w*)\b|[ :]release( |$)/,
  /^(sudo|apt(-get)?|brew|choco|docker|curl|wget|git|gh|ssh|aws|gcloud|echo|tox|nox)\b/,
  /\$\{\{|\bGITHUB_[A-Z]+| --(fix|write|watch)\b|:(fix|watch|update)\b|\|\| (true|:|exit 0)/,
];

const kinds: [CiStep['kind'], RegExp][] = [
  [
    'install',
    /^((npm|pnpm|yarn|bun) (ci|i|install|clean-install)|yarn(?=( -\S+)*$)|corepack|(uv )?pip3? (install|sync)|pipx install|uv (sync|venv)|(poetry|pipenv|pdm) (install|sync)|go mod download|cargo fetch|bundle install|composer install|make (install|init|deps|setup)(-\w+)?)( |$)/,
  ],
  ['files', /^(mkdir( -p)?( [\w.][\w./-]*)+|cp( [\w.][\w./-]*){2})$/],
  [
    'check',
    new RegExp(
      String.raw`^(${task} ((test|check|ci)[:-])?(lint|typecheck|type-check|types?|typing|tsc|mypy|vet|check|(format|fmt|prettier)[:-]check)([:-][\w:-]+)?|eslint|oxlint|xo|standard|stylelint|biome (check|ci|lint)|(vue-)?tsc .*--noEmit|(prettier|black|isort|ruff format|cargo fmt) .*--check(-only)?|ruff(?! format)|node (--check|-c)|((ba)?sh |node |tsx )?\S*\b(lint|type-?check|check[-_](format|style|types))\.(sh|py|[cm]?[jt]s)|\S*scripts/lint|prettier (.* )?(-[cl]|--list-different)|tsd|svelte-check|compileall|py_compile|shellcheck|pyflakes|pycodestyle|flake8|pylint|mypy|pyright|go vet|golangci-lint run|staticcheck|cargo (clippy|check)|(mvn|\./mvnw)( -\S+)*( (checkstyle|spotless|pmd|fmt):check)+(?=( -\S+)*$)|(gradle|\./gradlew)( -\S+)*( (spotlessCheck|checkstyleMain|ktlintCheck|detekt))+(?=( -\S+)*$))( |$)`,
    ),
  ],
  [
    'test',
    new RegExp(
      String.raw`^(${task} (t|tests?|unit|coverage|cov|ci)([:_-][\w:-]+)?|py\.?test|unittest|(\S*manage\.py|django(-admin)?) test|\S*run_?tests?\.(py|sh)|\S*\btests?\.sh|jest|vitest|mocha|ava|tap|tape|borp|playwright test|(node|tsx) .*--test|(go|deno|dotnet|mix|swift) test|gotestsum|cargo( \+\S+)? (test|nextest)|(mvn|\./mvnw) .*\b(test|verify|package|install)|(gradle|\./gradlew) .*\b(test|check|build)|ctest|rspec|rake (test|spec)|\S*phpunit|bats|prove)( |$)`,
    ),
  ],
  [
    'build',
    new RegExp(
      String.raw`^(${task} (build|compile|generate|codegen)(?![:-](docs?|site))([:-][\w:-]+)?|tsc|prisma generate|cmake)( |$)`,
    ),
  ],
];

/** The title of a step that checks, and a command of the repository's own that may be such a check. */
const checkTitle =
  /^(?!.*(install|set ?up|prepare|fix|commit ?(lint|mes)|title))(.*[\W_])?(lint(ing|ers?)?|format(ting)?|fmt|style|type-? ?check(ing)?|types|static|checks?)(\b|_)/i;
const ownProgram = new RegExp(
  String.raw`^(${task} (?!audit|ls|list|config|cache|info|outdated)\w|((ba)?sh |node |tsx |ruby |perl )?[\w./-]+\.(sh|py|rb|pl|[cm]?[jt]s)( |$)|\./\w)`,
);

const allInOne = new RegExp(`^${task} (validate|verify|all)( |$)`);

/**
 * Says what a command is for. Undefined for anything else, and for all that publishes or uploads.
 * A script that is not known by its name is a check if the `title` of its step says so.
 */
export function classifyCommand(command: string, title = ''): CiStep['kind'] | undefined {
  const words = splitCommands(command)[0] ?? [];
  let program = words.map((word) => (assignment.test(word) ? 'A=1' : word)).join(' ');
  while (launcher.test(program)) program = program.replace(launcher, '');
  const byTitle = checkTitle.test(title) && ownProgram.test(program) ? 'check' : undefined;
  const kind =
    kinds.find(([, pattern]) => pattern.test(program))?.[0] ??
    byTitle ??
    (allInOne.test(program) ? 'all' : undefined);
  // An install may well name a package such as `coveralls`.
  const reasons = kind === 'install' ? leftOut.slice(1) : leftOut;
  return reasons.some((pattern) => pattern.test(program)) ? undefined : kind;
}
