import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The folders of src/, top to bottom. A folder imports only from the layers below its own. */
const layers = [
  ['cli'],
  ['web', 'github'],
  ['runs'],
  ['temporal'],
  ['workflows'],
  ['activities'],
  ['pipeline'],
  ['registry'],
  ['engine'],
  ['agents'],
  ['verify'],
  ['environment'],
  ['models', 'git'],
  ['core'],
];

const fromFolders = (folders) => `^(\\.\\./)+(${folders.join('|')})/`;

function listForbiddenImports(folder, depth) {
  const above = layers.slice(0, depth + 1).flat();
  const below = layers.slice(depth + 1).flat();
  return [
    {
      regex: fromFolders(above.filter((other) => other !== folder)),
      message: 'Imports run downwards, types included; see docs/architecture.md.',
    },
    !above.includes('pipeline') || {
      regex: '^@temporalio/',
      message: 'Only activities/ and the layers above it know Temporal.',
    },
    !['registry', 'engine'].includes(folder) || {
      regex: '/agents/(text/|tool-loop)',
      message: 'Stages and the engine reach a backend only through agents/agent.ts.',
    },
    folder !== 'workflows' || {
      regex: `${fromFolders(below)}(?!(plan|replies|run|state|text)\\.ts$)`,
      allowTypeImports: true,
      message: 'Workflow code is deterministic, so it runs no code that could do I/O.',
    },
  ].filter((pattern) => pattern !== true);
}

const layerRules = layers.flatMap((folders, depth) =>
  folders
    .filter((folder) => folder !== 'cli')
    .map((folder) => ({
      files: [`src/${folder}/**`],
      rules: {
        'no-console': 'error',
        '@typescript-eslint/no-restricted-imports': [
          'error',
          { patterns: listForbiddenImports(folder, depth) },
        ],
      },
    })),
);

export default defineConfig(
  { ignores: ['dist', '.build', 'workspace'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node } },
    rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] },
  },
  {
    files: ['test/**', 'bench/**'],
    languageOptions: { globals: { ...globals.jest, ...globals.browser } },
  },
  {
    files: ['src/**/*.{ts,tsx}'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector:
            ':matches(Program, ExportNamedDeclaration) > VariableDeclaration > VariableDeclarator[id.name=/^[A-Z][A-Z0-9_]+$/]',
          message: 'Constants are named in camelCase.',
        },
      ],
    },
  },
  {
    files: ['src/runs/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['exit', 'stdout', 'stderr'].map((property) => ({
          object: 'process',
          property,
          message: 'runs/ returns values; a front end prints and exits.',
        })),
      ],
    },
  },
  layerRules,
);
