import type { JSX } from 'react';
import { type ModeName, modeNames } from '../../../../core/plan.ts';
import type { StartRequest } from '../../actions.ts';
import { useStored } from '../state/hooks.ts';
import { useDefaults, useRuns } from '../state/server.ts';
import { canMerge } from '../state/standing.ts';
import { Field, type Fields, FormDialog, toNumber } from './form-dialog.tsx';
import { TextArea } from './parts.tsx';

const maxSuggestions = 20;

export function NewRunDialog({ onClose }: { onClose(): void }): JSX.Element {
  const defaults = useDefaults();
  const runs = useRuns().data ?? [];
  const [draft, setDraft] = useStored('requirement');
  const repos = [...new Set(runs.map(({ repo }) => repo))].slice(0, maxSuggestions);
  const earlier = runs.filter(
    (run) => run.outcome === 'running' || run.outcome === 'paused' || canMerge(run),
  );

  return (
    <FormDialog
      title="New run"
      verb="Start run"
      toRequest={toStartRequest}
      onDone={() => setDraft('')}
      onClose={onClose}
    >
      <TextArea
        name="requirement"
        className="tall"
        aria-label="What should be built or changed?"
        placeholder="What should be built or changed?"
        value={draft}
        onChange={(event) => setDraft(event.target.value)}
      />
      <Field label="Repository">
        <input
          name="repo"
          list="repos"
          placeholder={defaults && (defaults.repo ?? 'A path or OWNER/NAME; empty for a new one')}
        />
      </Field>
      <datalist id="repos">
        {repos.map((repo) => (
          <option key={repo} value={repo} />
        ))}
      </datalist>
      <div className="fields">
        <Field label="Pipeline">
          <select name="mode">
            <option value="">Default{defaults?.pipeline && ` (${defaults.pipeline})`}</option>
            {modeNames.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="Start">
          <select name="after">
            <option value="">Now</option>
            {earlier.map(({ id, title }) => (
              <option key={id} value={id}>
                After: {title}
              </option>
            ))}
          </select>
        </Field>
      </div>
      <label className="check">
        <input type="checkbox" name="plan" />
        Wait for my approval of the design
      </label>
      <label className="check">
        <input type="checkbox" name="fromHead" />
        Leave uncommitted work out
      </label>
      <details className="more">
        <summary>More options</summary>
        <div className="fields">
          <Field label="Model">
            <input name="model" placeholder={defaults?.model ?? 'provider/model'} />
          </Field>
          <Field label="Budget in dollars">
            <input
              name="budget"
              type="number"
              min="0"
              step="any"
              placeholder={`${defaults?.budget ?? ''}`}
            />
          </Field>
          <Field label="Name of the run">
            <input name="id" placeholder="From the requirement" />
          </Field>
          <Field label="Folder for a new repository">
            <input name="new" />
          </Field>
          <Field label="GitHub issue">
            <input name="issue" placeholder="Number or address" />
          </Field>
          <Field label="GitHub pull request">
            <input name="pr" placeholder="Number or address" />
          </Field>
        </div>
        <Field label="Attachments">
          <TextArea name="attach" rows={1} placeholder="Paths or addresses, one on each line" />
        </Field>
        <Field label="Uncommitted work to take along">
          <TextArea name="include" rows={1} placeholder="Paths, one on each line" />
        </Field>
        <Field label="Tests that the engineers may change">
          <TextArea name="unlock" rows={1} placeholder="Globs, one on each line" />
        </Field>
      </details>
    </FormDialog>
  );
}

function toStartRequest(fields: Fields): StartRequest {
  const toLines = (text?: string): string[] | undefined => text?.split(/\s*\n\s*/);
  return {
    ...fields,
    requirement: fields.requirement ?? '',
    mode: fields.mode as ModeName | undefined,
    plan: fields.plan ? true : undefined,
    fromHead: fields.fromHead ? true : undefined,
    budget: toNumber(fields.budget),
    attach: toLines(fields.attach),
    include: toLines(fields.include),
    unlock: toLines(fields.unlock),
  };
}
