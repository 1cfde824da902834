import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** For each folder, the folders whose code it may run. Types may be imported from anywhere. */
const mayImport = {
  builder: ['pipeline', 'registry'],
  github: ['pipeline', 'temporal', 'activities', 'models', 'workspace'],
  temporal: ['pipeline', 'workflows', 'activities', 'registry', 'workspace'],
  pipeline: ['registry', 'models', 'runners', 'workspace'],
  workflows: [],
  activities: ['registry', 'agent', 'runners', 'models', 'workspace'],
  registry: [],
  agent: ['models', 'workspace'],
  runners: ['workspace'],
  models: [],
  workspace: [],
};
const folders = ['cli', ...Object.keys(mayImport)];

const longestLine = 140;

const oneWayImports = Object.entries(mayImport).map(([folder, allowed]) => ({
  files: [`src/${folder}/**`],
  rules: {
    'no-console': 'error',
    '@typescript-eslint/no-restricted-imports': [
      'error',
      {
        patterns: [
          {
            regex: `^(\\.\\./)+(${folders.filter((other) => other !== folder && !allowed.includes(other)).join('|')})/`,
            allowTypeImports: true,
            message: 'Imports run one way; see docs/architecture.md.',
          },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', 'workspace'] },
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.node } },
    rules: { 'max-len': ['error', longestLine] },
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
    // A prompt's paragraph stays on one line, as the model reads it.
    files: [
      'src/registry/{stages,shared}/**',
      'src/activities/prompt/system.ts',
      'src/models/text/**',
    ],
    rules: {
      'max-len': ['error', longestLine, { ignoreStrings: true, ignoreTemplateLiterals: true }],
    },
  },
  oneWayImports,
);
