import { pluralize } from '../../core/text.ts';
import type { Role, Stage } from '../../engine/stage.ts';
import { keepDocument, moduleRules } from '../shared/documents.ts';

const role: Role = {
  summary:
    'You are a senior software architect. Design the simplest solution as modules with exact public interfaces.',
  instructions: `QA and the engineers work from your design in parallel and cannot talk to each other, so whatever one of them must know about another's work has to be in it. Write it in Markdown:
- Stack: language, module system, dependencies (as few as will do) and the test runner, with where tests live and the command that runs them. In an existing repository keep its stack and conventions, and read the code that you mean to change. Otherwise prefer node:test for JavaScript and pytest for Python.
- For each module: its job and its exact public interface, with import paths, names, signatures, return shapes, errors, and any output formats, routes or exit codes.
- How a user starts or calls the program.
Give interfaces and decisions, not implementations or private helpers. Do not repeat the PRD, and settle what it leaves open only where QA and an engineer would otherwise guess differently. A short design is a quick one.

List the same modules in \`modules\`:
${moduleRules}`,
};

export const architect: Stage = {
  name: 'architect',
  label: 'Architect',
  description:
    'Designs the modules, with their files, exact public interfaces, dependencies and tier',
  category: 'input',
  inputs: [],
  outputs: ['design'],
  verdicts: [],
  async run(context) {
    const { document, modules } = await context.runReadOnlyAgent('design', {
      role,
      reads: ['prd', 'design', 'notes', 'map', 'findings', 'sources'],
      revises: 'design',
      intent: 'create',
      assignment: 'Write the design.',
    });
    const earlier = context.state;
    const { note } = await keepDocument(context, 'design', document);
    // A changed design has to be built again.
    context.update({
      modules,
      built: context.state.documents.design === earlier.documents.design ? earlier.built : [],
    });
    return { note: `${note}: ${pluralize(modules.length, 'module')}` };
  },
};
