import type { StageStep } from './plan.ts';
import type { SetupCommands } from './setup.ts';
import type { Suite, TestCounts } from './test-report.ts';

/** The id of a commit or a text in the run's git store. */
export type ObjectId = string;

/** All that one stage hands to the next. It is stored in workflow histories, so it stays small and plain. */
export interface RunState {
  /** The user's `HEAD`. */
  base: ObjectId;
  /** Where the agents start: `base` plus any included work. */
  start: ObjectId;
  commit: ObjectId;
  /** The requirement and each document, by artifact. */
  documents: Record<Artifact, ObjectId>;
  modules: Module[];
  /** Names of the modules that have been built. */
  built: string[];
  /** Each check's latest result. */
  reviews: Record<string, Review>;
  /** For each check, the subject whose author has yet to answer its findings, or null. */
  unanswered: Record<string, Artifact | null>;
  /** Who gets a person's rejection. */
  lastAuthor: { stage: string; artifact: Artifact } | null;
  tests: TestPolicy;
  /** The setup agent's commands, which then stand in for detection. */
  setup?: SetupCommands | undefined;
  counts: TestCounts | null;
  smoke: SmokeCheck | null;
  rulings: DisputeDecision[];
  /** The outcomes of the latest repairs of a check that still fails, for its next fixer. */
  repairs: { check: string; fate: string; generation?: number }[];
  /** Set for a run on a pull request's feedback. Unless `needsChange`, an answer may be enough. */
  feedback?: { needsChange: boolean };
  /** What the lead decided. Absent in a pipeline with no lead. */
  brief?: Brief;
  /** Test files that a run of the whole suite has shown to fail. `all` if no files explain its failure. */
  failingFiles?: string[] | 'all';
  /** What agents have read, for those that follow to start from. */
  reads?: FileRead[];
  /** What the latest engineers said of their work, and how many files each changed. */
  summaries?: { stage: string; text: string; changed: number }[];
  /** Tests and code that were written in parallel, until they are joined. */
  pendingTests?: { commit: ObjectId; tests: TestPolicy } | null;
  pendingCode?: ObjectId | null;
  answers: { question: string; answer: string }[];
  /** What the user has said with `tell` and `reject`, oldest first. It outranks the documents. */
  told?: string[];
  /** The step that last wrote each artifact, and how many of `told` its agents had read. */
  authors?: Record<Artifact, { step: StageStep; heard: number }>;
  attachments?: Attachment[];
  mutants?: MutationResult;
  /** The code was last changed by an engineer who saw failing tests, and no test has been added since. */
  sawTests?: boolean;
  /** How often `qa_holdout` has written tests. */
  holdouts?: number;
  /** What the user should know beside the outcome, a sentence each. */
  warnings?: string[];
}

export interface FileRead {
  path: string;
  /** The first and the last line. Absent if the file was read from its start. */
  lines?: [number, number];
}

/** The document with the engineers' summaries in a run on feedback, even if they changed nothing. */
export const feedbackAnswers = 'answers to the feedback';

export interface Brief {
  size: 'small' | 'large';
  /** False if the change needs no new tests. */
  tests: boolean;
}

/** The user's branch as it is now, to which the sync step carries a run's work over. */
export interface NewBase {
  /** Its name, for people. */
  branch: string;
  base: ObjectId;
  /** The files that it and the work both started from. */
  ancestor: ObjectId;
  /** The commit message for what lies between `ancestor` and the old base: earlier runs' work. */
  inheritedMessage?: string;
  /** The run's last commit, with what people have committed on its branch since. */
  work?: ObjectId;
}

/** A file that came with the requirement: an image in base64 or, with no `mediaType`, a text. */
export interface Attachment {
  name: string;
  id: ObjectId;
  mediaType?: 'image/png' | 'image/jpeg' | 'image/gif' | 'image/webp';
}

/** How the tests fared against small changes to the run's code. */
export interface MutationResult {
  tried: number;
  caught: number;
  /** Of those caught, the ones that an assertion of this run's tests caught. */
  checked?: number;
  survivors: Survivor[];
  /** The tests pass with the whole change undone, which counts as one mutant. */
  passUndone?: boolean;
  /** QA has had its turn. */
  wasSentToQa?: boolean;
}

/** A change to one line that no test caught. */
export interface Survivor {
  path: string;
  line: number;
  before: string;
  after: string;
}

export interface Module {
  name: string;
  files: string[];
  dependsOn: string[];
  tier: 'junior' | 'senior';
}

export interface Finding {
  severity: 'blocking' | 'note';
  text: string;
}

export interface Review {
  subject: Artifact;
  /** The commit or document that was checked. */
  judged: ObjectId;
  /** How often this check has run. */
  round: number;
  /** How many of the user's messages there were then. */
  told?: number;
  findings: Finding[];
}

/** What the engine requires of the suite. */
export interface TestPolicy {
  /** Empty until the repository or QA supplies a test. */
  suites: Suite[];
  /** The folders of side projects whose tests were broken on `base`, and are not run. */
  leftOut?: string[];
  /** The suite's report on `base`. */
  baseline: ObjectId | null;
  /** What to do with tests that already failed there. */
  failing: 'fix' | 'allow' | null;
  /** Tests and their helpers that QA wrote or the user included. */
  files: string[];
  /** The stage that wrote them, which decides disputes. */
  author: string | null;
  /** The commit at which that stage last wrote. What engineers add among the tests after it is their own. */
  writtenAt: ObjectId | null;
  /** The report of QA's tests on the code as it was before the work. */
  red: ObjectId | null;
  /** Earlier reports, which show the tests in `files`: as they were included, and before each time that QA changed them. */
  held: ObjectId[];
  /** Tests that QA removed on purpose, because the requirement ends the behaviour that they tested. */
  retired: string[];
  /** Tests that were already locked when QA changed or removed them. */
  rewritten: string[];
  /** Why QA changed a test or a file of tests, oldest first. */
  reasons?: { name: string; reason: string }[];
  /** The tests that QA says cover each criterion, by its number. */
  criteria?: { criterion: number; test: string }[];
  /** The files other than tests that QA added, such as settings, with their content as it left them. */
  created?: { path: string; id: ObjectId }[];
}

export interface SmokeCheck {
  command: string;
  /** The command with which a user starts the product. */
  start?: string | undefined;
  /** The addresses that the engine opens once `start` listens. Absent if its writer did not say. */
  pages?: string[] | undefined;
  files: string[];
  passedOn: ObjectId | null;
}

export interface DisputeDecision {
  test: string;
  reason: string;
  /** QA accepted the dispute, and corrected the test. */
  upheld: boolean;
  explanation: string;
}

/** The checks that the engine runs itself, and so runs again on the final commit. */
export const engineChecks: readonly string[] = ['suite', 'smoke'];

export function isBlocking(review: Review): boolean {
  return review.findings.some((finding) => finding.severity === 'blocking');
}

/** Reviews that still withhold approval, by check. */
export function findOpenReviews(state: RunState, subject?: Artifact): [string, Review][] {
  return Object.entries(state.reviews).filter(
    ([, review]) => isBlocking(review) && (!subject || review.subject === subject),
  );
}

/** Whether the run's design is the lead's brief, which no architect has replaced. */
export function isDesignTheBrief({ documents }: RunState): boolean {
  return documents.brief !== undefined && documents.brief === documents.design;
}

/** The design's modules. With no design, the work is one module. */
function listModules(state: RunState): Module[] {
  return state.modules.length > 0
    ? state.modules
    : [{ name: 'main', files: [], dependsOn: [], tier: 'junior' }];
}

export function findUnbuiltModules(state: RunState): Module[] {
  return listModules(state).filter((module) => !state.built.includes(module.name));
}

export function createInitialState(
  base: ObjectId,
  start: ObjectId,
  documents: RunState['documents'],
): RunState {
  return {
    base,
    start,
    commit: start,
    documents,
    modules: [],
    built: [],
    reviews: {},
    unanswered: {},
    lastAuthor: null,
    tests: {
      suites: [],
      baseline: null,
      failing: null,
      files: [],
      author: null,
      writtenAt: null,
      red: null,
      held: [],
      retired: [],
      rewritten: [],
    },
    counts: null,
    smoke: null,
    rulings: [],
    repairs: [],
    answers: [],
  };
}

/** What a stage makes: `prd`, `design`, `test-plan`, `summary`, `code`, `tests`, `smoke`, or a user's own document. */
export type Artifact = string;

/** What a reviewer checks, and an author revises. */
export type Subject = 'prd' | 'design' | 'code';
