import { jsonrepair } from 'jsonrepair';
import { z } from 'zod';
import type { Checkout } from '../../environment/checkout.ts';
import type { Store } from '../../git/store.ts';
import { type Part, toParts } from '../../models/message.ts';
import type { ToolSpec } from '../../models/model.ts';

export interface ToolContext {
  checkout: Checkout;
  store: Store;
  signal: AbortSignal;
  /** Why the agent may not write this path, if so. */
  explainLock(path: string): string | undefined;
  /** Why the agent may not replace the whole of this file, if so. */
  explainReplacement?(file: Replacement): Promise<string | undefined>;
}

/** A file's current text, and the text that is to take its place. */
export interface Replacement {
  path: string;
  current: string;
  text: string;
}

/** Something that an agent can do. `parameters` is the JSON Schema that the model sees. */
export interface Tool extends ToolSpec {
  /** `writes` changes the tree, and `runs` may. `external` may act outside the checkout, and is never repeated. */
  effect: 'reads' | 'writes' | 'runs' | 'external';
  /** Its latest call leaves something running, so a resumed agent makes that call again. */
  isLasting?: true;
  /** Checks a call's arguments, as JSON text. Throws a `ToolError` if they are not valid. */
  parse(args: string): ParsedCall;
}

export interface ParsedCall {
  /** What the live view shows while it runs. */
  activity: string;
  run(context: ToolContext): Promise<Part[]>;
}

interface ToolDefinition<Args> extends Pick<Tool, 'name' | 'description' | 'effect' | 'isLasting'> {
  parameters: z.ZodType<Args>;
  describe(args: Args): string;
  run(args: Args, context: ToolContext): Promise<string | Part[]>;
}

/** An error that the model can fix. Its message is the tool's result. */
export class ToolError extends Error {
  override name = 'ToolError';
  readonly unreadable: boolean = false;
}

class UnreadableArguments extends ToolError {
  override readonly unreadable = true;
}

/** Makes a tool whose arguments a zod schema describes. */
export function defineTool<Args>({
  parameters,
  describe,
  run,
  ...tool
}: ToolDefinition<Args>): Tool {
  return {
    ...tool,
    parameters: toJsonSchema(parameters),
    parse(text) {
      const args = parseArguments(text, parameters);
      return {
        activity: describe(args),
        async run(context) {
          const result = await run(args, context);
          return typeof result === 'string' ? toParts(result) : result;
        },
      };
    },
  };
}

export function toJsonSchema(parameters: z.ZodType): ToolSpec['parameters'] {
  const schema: Record<string, unknown> = z.toJSONSchema(parameters, {
    io: 'input',
    override: dropLimits,
  });
  delete schema.$schema;
  return schema;
}

/** Removes bounds, which cost tokens in every request and which some servers reject. Validation names them when one is crossed. */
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

export function readJson(text: string): unknown {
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

/** True of JSON that ends too early. Repair would close it and so write half a file, or drop the findings that were still to come. */
function isTruncated(text: string): boolean {
  const outsideStrings = text.replaceAll(/\\./gs, '').replaceAll(/"[^"]*"/g, '');
  const count = (pattern: RegExp): number => outsideStrings.match(pattern)?.length ?? 0;
  return count(/"/g) > 0 || count(/[{[]/g) !== count(/[}\]]/g);
}
