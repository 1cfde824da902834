import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import type { Checkout } from '../../environment/checkout.ts';
import type { Store } from '../../git/store.ts';
import type { ToolSpec } from '../../models/model.ts';

export interface ToolContext {
  checkout: Checkout;
  store: Store;
  signal: AbortSignal;
  /** Why the agent may not write this path, if so. */
  explainLock(path: string): string | undefined;
}

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** `writes` changes the tree, and `runs` may. */
  effect: 'reads' | 'writes' | 'runs';
  /** For the live view. */
  describe(args: Args): string;
  run(args: Args, context: ToolContext): Promise<string>;
}

/** A fault that the model can fix. Its message is the tool's result. */
export class ToolError extends Error {
  override name = 'ToolError';
  readonly unreadable: boolean = false;
}

class UnreadableArguments extends ToolError {
  override readonly unreadable = true;
}

export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}

export function toToolSpec({
  name,
  description,
  parameters,
}: Pick<Tool, 'name' | 'description' | 'parameters'>): ToolSpec {
  const schema: Record<string, unknown> = z.toJSONSchema(parameters, {
    io: 'input',
    override: dropLimits,
  });
  delete schema.$schema;
  return { name, description, parameters: schema };
}

/** Bounds cost tokens in every request and some servers reject them; validation names them when one is crossed. */
function dropLimits({ jsonSchema }: { jsonSchema: Record<string, unknown> }): void {
  for (const limit of [
    'minimum',
    'maximum',
    'exclusiveMinimum',
    'minLength',
    'maxLength',
    'minItems',
    'maxItems',
  ]) {
    Reflect.deleteProperty(jsonSchema, limit);
  }
}

export function parseArguments<Args>(text: string, parameters: z.ZodType<Args>): Args {
  const parsed = parameters.safeParse(readJson(text.trim() || '{}'));
  if (!parsed.success)
    throw new UnreadableArguments(
      `The arguments are not valid, so nothing was done.\n${z.prettifyError(parsed.error)}`,
    );
  return parsed.data;
}

function readJson(text: string): unknown {
  // Models write null for an argument that they mean to leave out.
  const dropNulls = (_key: string, value: unknown): unknown => value ?? undefined;
  try {
    return JSON.parse(text, dropNulls);
  } catch (error) {
    const failure = new UnreadableArguments(
      `The arguments are not valid JSON, so nothing was done: ${(error as Error).message}`,
    );
    if (isTruncated(text)) throw failure;
    try {
      return JSON.parse(jsonrepair(text), dropNulls);
    } catch {
      throw failure;
    }
  }
}

/** Repair would close such a text and so write half a file, or drop the findings that were still to come. */
function isTruncated(text: string): boolean {
  const outsideStrings = text.replaceAll(/\\./gs, '').replaceAll(/"[^"]*"/g, '');
  const count = (pattern: RegExp): number => outsideStrings.match(pattern)?.length ?? 0;
  return count(/"/g) > 0 || count(/[{[]/g) !== count(/[}\]]/g);
}
