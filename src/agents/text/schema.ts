/** As much of JSON Schema as `submit` uses. */
export type Schema = {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  enum?: unknown[];
  pattern?: string;
};

/** An object with just these fields, all required. */
export function narrowed(
  { properties = {} }: Schema,
  fields: string[],
): Schema & { additionalProperties: false } {
  const kept = Object.entries(properties).filter(([name]) => fields.includes(name));
  return {
    type: 'object',
    properties: Object.fromEntries(kept),
    required: fields,
    additionalProperties: false,
  };
}

/** A server enforces a schema but does not show it to the model, and a small model follows a sketch better than a schema. */
export function sketchOf(schema: Schema): string {
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' or ');
  if (schema.items) return `[${sketchOf(schema.items)}]`;
  if (!schema.properties) return schema.type ?? 'string';
  return `{${Object.entries(schema.properties)
    .map(([name, field]) => `"${name}": ${sketchOf(field)}`)
    .join(', ')}}`;
}
