import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { execa } from 'execa';
import { getCacheFolder } from '../../../src/core/paths.ts';
import { buildOnce } from '../../../src/environment/build-once.ts';

// GitHub's own OpenAPI description, against which the fake checks every request and response.

const version = '24.0.0';
const usedPaths =
  /^\/user$|^\/repos\/\{owner\}\/\{repo\}($|\/(issues|pulls|commits|collaborators|check-runs|actions\/(runs|jobs))\b)/;
const hashOfPaths = createHash('sha1').update(usedPaths.source).digest('hex').slice(0, 8);

/**
 * Loads the description, or returns undefined if the registry cannot be reached. The package
 * unpacks to 400 MB, so only the parts in use are cached.
 */
export async function loadDescription() {
  try {
    const folder = await buildOnce(
      join(getCacheFolder(), 'tests', `github-openapi-${version}-${hashOfPaths}`),
      download,
    );
    return new Description(JSON.parse(readFileSync(join(folder, 'api.json'), 'utf8')));
  } catch (error) {
    console.warn(
      `GitHub's OpenAPI description could not be loaded, so the fake is NOT validated: ${error.shortMessage ?? error.message}`,
    );
    return undefined;
  }
}

async function download(cwd) {
  const { stdout: archive } = await execa(
    'npm',
    ['pack', '--silent', `@octokit/openapi@${version}`],
    { cwd, timeout: 200_000 },
  );
  const { stdout } = await execa(
    'tar',
    ['-xzOf', archive, 'package/generated/api.github.com.json'],
    { cwd },
  );
  rmSync(join(cwd, archive));
  const whole = JSON.parse(stdout);
  const kept = {
    paths: Object.fromEntries(Object.entries(whole.paths).filter(([path]) => usedPaths.test(path))),
    components: {},
  };
  const keepReferences = (value) => {
    for (const [, kind, name] of JSON.stringify(value).matchAll(
      /"#\/components\/(schemas|parameters|responses)\/([^"]+)"/g,
    )) {
      if (!(kept.components[kind] ??= {})[name])
        keepReferences((kept.components[kind][name] = whole.components[kind][name]));
    }
  };
  keepReferences(kept.paths);
  writeFileSync(join(cwd, 'api.json'), JSON.stringify(kept));
}

class Description {
  constructor(api) {
    this.api = api;
    this.ajv = new Ajv({
      strict: false,
      validateFormats: false,
      validateSchema: false,
      inlineRefs: false,
      code: { optimize: false },
    });
    this.validators = new Map();
    for (const [name, schema] of Object.entries(api.components.schemas))
      this.ajv.addSchema(toJsonSchema(schema), name);
  }

  /** Returns the violations in a request to a route such as `GET /user`. */
  validateRequest(route, query, body) {
    const operation = this.findOperation(route);
    if (!operation) return ['no such operation'];
    const parameters = (operation.parameters ?? [])
      .map((each) => this.resolve(each))
      .filter((each) => each.in === 'query');
    const queryViolations = Object.entries(query).flatMap(([name, text]) => {
      const schema = parameters.find((each) => each.name === name)?.schema;
      return schema
        ? this.validate(schema, schema.type === 'integer' ? Number(text) : text)
        : [`unknown parameter ${name}`];
    });
    const schema = operation.requestBody?.content['application/json'].schema;
    if (!schema) return [...queryViolations, ...(body ? ['unexpected body'] : [])];
    const unknown = Object.keys(body ?? {})
      .filter((key) => !schema.properties[key])
      .map((key) => `unknown field ${key}`);
    return [...queryViolations, ...unknown, ...this.validate(schema, body)];
  }

  /**
   * Fills in the required fields that the fake does not model. Returns the body and its violations.
   */
  completeResponse(route, status, body) {
    const response = this.findOperation(route)?.responses[status];
    // GitHub returns these from operations whose description does not list them.
    if (!response)
      return {
        body,
        violations: [403, 404, 422].includes(status) ? [] : [`undocumented status ${status}`],
      };
    const schema = this.resolve(response).content?.['application/json']?.schema;
    if (!schema) return { body, violations: [] };
    const violations = [];
    const complete = this.complete(schema, body, violations);
    return { body: complete, violations: [...violations, ...this.validate(schema, complete)] };
  }

  complete(reference, value, violations) {
    const schema = this.resolve(reference);
    if (value === null || (value === undefined && schema.nullable)) return null;
    const choices = schema.oneOf ?? schema.anyOf;
    if (choices) {
      const fits = (choice) =>
        Object.keys(value ?? {}).every((key) => this.resolve(choice).properties?.[key]);
      return this.complete(choices.find(fits) ?? choices[0], value, violations);
    }
    if (schema.type === 'array')
      return (value ?? []).map((item) => this.complete(schema.items, item, violations));
    if (!schema.properties)
      return (
        value ??
        schema.enum?.[0] ??
        { string: '', integer: 0, number: 0, boolean: false }[schema.type] ??
        {}
      );
    const given = Object.keys(value ?? {}).filter((key) => value[key] !== undefined);
    violations.push(
      ...given.filter((key) => !schema.properties[key]).map((key) => `invented field ${key}`),
    );
    const keys = new Set([...given, ...(schema.required ?? [])]);
    return Object.fromEntries(
      [...keys].map((key) => [
        key,
        this.complete(schema.properties[key] ?? {}, value?.[key], violations),
      ]),
    );
  }

  validate(schema, value) {
    if (!this.validators.has(schema))
      this.validators.set(schema, this.ajv.compile(toJsonSchema(schema)));
    const validator = this.validators.get(schema);
    return validator(value) ? [] : [this.ajv.errorsText(validator.errors)];
  }

  findOperation(route) {
    const [method, path] = route.split(' ');
    return this.api.paths[path]?.[method.toLowerCase()];
  }

  resolve(value) {
    const [, , kind, name] = value.$ref?.split('/') ?? [];
    return name ? this.api.components[kind][name] : value;
  }
}

/** Converts an OpenAPI 3.0 schema, which has its own `nullable` keyword, to JSON Schema. */
function toJsonSchema(schema) {
  return JSON.parse(JSON.stringify(schema), (key, value) => {
    if (key === '$ref') return value.split('/').at(-1);
    if (key === 'example' || key === 'discriminator') return undefined;
    if (typeof value?.nullable !== 'boolean') return value;
    const { nullable, ...rest } = value;
    return nullable ? { anyOf: [{ type: 'null' }, rest] } : rest;
  });
}
