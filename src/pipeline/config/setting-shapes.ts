import { z } from 'zod';
import { settingsSchema } from '../../core/settings.ts';

/** A setting as JSON Schema, which is easier to walk than zod's own objects. */
export type Shape = z.core.JSONSchema.JSONSchema;

export const settingsShape: Shape = shapeOf(settingsSchema);

export function shapeOf(schema: z.ZodType): Shape {
  return z.toJSONSchema(schema, { io: 'input', target: 'draft-7', unrepresentable: 'any' });
}

/** The keys that a group of settings may hold. Empty where any key may stand, as in `llm.overrides`. */
export function keysOf(shape: Shape | undefined): string[] {
  return Object.keys(shape?.properties ?? {});
}

export function shapeUnder(shape: Shape | undefined, key: string): Shape | undefined {
  return asShape(
    keysOf(shape).includes(key) ? shape?.properties?.[key] : shape?.additionalProperties,
  );
}

export function asShape(shape: unknown): Shape | undefined {
  return typeof shape === 'object' && shape !== null ? (shape as Shape) : undefined;
}

/** The first section that has a key of this name. */
export function sectionWith(key: string): string | undefined {
  return keysOf(settingsShape).find((section) => keysIn(section).includes(key));
}

export function keysIn(section: string): string[] {
  return keysOf(shapeUnder(settingsShape, section));
}
