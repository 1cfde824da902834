import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { execa } from 'execa';
import { Project, repoName } from './project.ts';
import { createRoutes, graphql } from './routes.ts';

export const token = 'ghp_fake0123456789abcdefFAKE';
const prefix = '/api/v3';

/**
 * Starts a fake GitHub Enterprise Server on loopback, with one repository served by real git.
 *
 * Set `intercept(request, perform)` to replace responses. It returns `{ status, headers, body }`,
 * or nothing to drop the connection; `perform()` gives the normal response. A request has `name`
 * (its method and route) and `isWrite`.
 *
 * `violations` collects everything that does not match `description`. A `minimal` server has no
 * optional endpoints, and a `fineGrained` token cannot read checks.
 */
export async function startGithub({ description, files, ...overrides } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'github-'));
  const project = new Project(root, files);
  const options = {
    login: 'troupe-bot',
    drafts: true,
    mayPush: true,
    minimal: false,
    ...overrides,
  };
  const routes = Object.entries(createRoutes(project, options)).map(([name, answer]) => ({
    name,
    answer,
    pattern: new RegExp(`^${name.replaceAll(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`),
  }));

  const server = createServer(async (incoming, response) => {
    const request = parseRequest(incoming, await buffer(incoming));
    github.requests.push(request);
    const perform = async () =>
      request.name.startsWith('git ')
        ? serveGit(request)
        : (serveFile(request) ?? serveApi(request));
    const answer = await (github.intercept ? github.intercept(request, perform) : perform());
    if (!answer) return incoming.socket.destroy();
    const isBytes = answer.body instanceof Uint8Array;
    response.writeHead(answer.status, {
      ...(!isBytes && { 'content-type': 'application/json' }),
      ...answer.headers,
    });
    response.end(isBytes ? answer.body : JSON.stringify(answer.body));
  });

  function parseRequest({ method, url: path, headers }, bytes) {
    const url = new URL(path, origin);
    const base = { method, url, headers, bytes };
    if (url.pathname.includes('.git/')) {
      const isWrite = url.pathname.endsWith('/git-receive-pack');
      return { ...base, name: isWrite ? 'git push' : 'git read', isWrite };
    }
    const body = bytes.length > 0 ? JSON.parse(bytes) : undefined;
    if (url.pathname === '/api/graphql')
      return { ...base, body, name: 'graphql', isWrite: body.query.startsWith('mutation') };
    const line = `${method} ${decodeURIComponent(url.pathname.slice(prefix.length))}`;
    const route = routes.find(({ pattern }) => pattern.test(line));
    const query = Object.fromEntries(url.searchParams);
    return {
      ...base,
      ...route?.pattern.exec(line).groups,
      query,
      body,
      route,
      name: route?.name ?? line,
      isWrite: method !== 'GET',
    };
  }

  /** Serves logs and uploads. A private upload needs a signed link, whatever the token. */
  function serveFile({ url }) {
    const [, kind, id] = /^\/(logs|user-attachments\/assets)\/(.+)/.exec(url.pathname) ?? [];
    if (kind === 'logs') {
      const { log } = project.jobs.find(({ job }) => job.id === Number(id));
      return { status: 200, headers: { 'content-type': 'text/plain' }, body: Buffer.from(log) };
    }
    if (!kind) return undefined;
    const body = (!options.private || url.searchParams.has('jwt')) && project.uploads.get(id);
    return body ? { status: 200, body } : { status: 404, body: {} };
  }

  function serveApi(request) {
    const { name, route, owner, repo, query, body, headers } = request;
    if (headers.authorization?.split(' ')[1] !== token)
      return { status: 401, body: { message: 'Bad credentials' } };
    if (name === 'graphql' && !options.minimal)
      return { status: 200, body: graphql(project, body) };
    if (!route || (owner && `${owner}/${repo}` !== repoName))
      return { status: 404, body: { message: 'Not Found' } };

    const [status, result, view = (item) => item] = route.answer(request);
    if (status === 302) return { status, headers: { location: origin + result } };
    const answer = Array.isArray(result) ? getPage(result, view, request) : { body: result };
    if (!description) return { status, ...answer };
    const completed = description.completeResponse(name, status, answer.body);
    github.violations.push(
      ...[...description.validateRequest(name, query, body), ...completed.violations].map(
        (violation) => `${name}: ${violation}`,
      ),
    );
    return { status, ...answer, body: completed.body };
  }

  async function serveGit({ method, url, headers, bytes }) {
    const [, password] = Buffer.from(headers.authorization?.split(' ')[1] ?? '', 'base64')
      .toString()
      .split(':');
    if (password !== token)
      return { status: 401, headers: { 'www-authenticate': 'Basic realm="GitHub"' }, body: {} };
    if (url.href.includes('git-receive-pack') && !options.mayPush) return { status: 403, body: {} };
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      REMOTE_USER: options.login,
      REQUEST_METHOD: method,
      PATH_INFO: url.pathname,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    };
    const asBytes = { input: bytes, encoding: 'buffer', stripFinalNewline: false };
    const { stdout } = await execa('git', ['http-backend'], {
      env,
      extendEnv: false,
      reject: false,
      ...asBytes,
    });
    const output = Buffer.from(stdout);
    const end = output.indexOf('\r\n\r\n');
    const headerLines = output.toString('latin1', 0, end).split('\r\n');
    const { Status = '200', ...fields } = Object.fromEntries(
      headerLines.map((line) => line.split(': ')),
    );
    return { status: parseInt(Status), headers: fields, body: output.subarray(end + 4) };
  }

  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  options.cloneUrl = `${origin}/${repoName}.git`;
  const github = {
    project,
    options,
    origin,
    env: { GITHUB_API_URL: origin + prefix, GITHUB_TOKEN: token },
    requests: [],
    violations: [],
    intercept: undefined,
    close() {
      server.closeAllConnections();
      server.close();
      rmSync(root, { recursive: true, force: true, maxRetries: 5 });
    },
  };
  return github;
}

function getPage(items, view, { url, query: { page = '1', per_page: size = '30' } }) {
  const count = Math.min(Number(size), 100);
  const end = Number(page) * count;
  const next = new URL(url);
  next.searchParams.set('page', String(Number(page) + 1));
  return {
    body: items.slice(end - count, end).map(view),
    headers: end < items.length ? { link: `<${next}>; rel="next"` } : {},
  };
}
