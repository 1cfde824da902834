import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toServedName } from '../../src/agents/cli/tool-server.ts';
import { readAttachments } from '../../src/runs/attachments.ts';
import { useEngine } from '../support/engine.ts';
import {
  clis,
  describeWithCli,
  findProgram,
  reachLimit,
  startCliServer,
  usage,
} from '../support/installed-clis.ts';
import { call, shell, submit, write, writeAll } from '../support/model-server.ts';
import { projects } from '../support/projects.ts';
import { refuse } from '../support/refusals.ts';
import { exhaustive, slow } from '../support/slow.ts';
import { inTurn, team } from '../support/team.ts';
import { apiKey, writeFiles } from '../support/troupe.ts';
import { tricks } from '../verify/dishonest-tricks.ts';

const engine = useEngine();
const project = projects.node;
const png =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const count = (text, part) => text.split(part).length - 1;
const own = (name, args) => ({ ...call(name, args), own: true });

for (const cli of clis) {
  /** Runs an engineer on the real program. `home` holds the user's own files for it, and `machine` their settings for troupe. */
  async function run(
    replies,
    { home, env, config, machine = {}, model = cli.model, ...options } = {},
  ) {
    const script = Array.isArray(replies) ? team({ senior_engineer: inTurn(...replies) }) : replies;
    const server = await startCliServer(script, engine.root, home);
    writeFiles(engine.home, { 'config.yaml': JSON.stringify(machine) });
    const before = { ...process.env };
    Object.assign(process.env, server.env, env);
    const { listPids } = server;
    options.onStart?.(listPids);
    try {
      const result = await engine.run(undefined, {
        stages: ['senior_engineer'],
        config: { ...config, llm: { model: `${cli.provider}/${model}`, ...config?.llm } },
        ...options,
      });
      await server.waitForPrograms();
      return { ...result, ...server, starts: listPids().length };
    } finally {
      for (const name of Object.keys(env ?? {})) Reflect.deleteProperty(process.env, name);
      Object.assign(process.env, before);
      server.close();
    }
  }

  describeWithCli(cli)(cli.provider, () => {
    test('one process does a task, in order and in the sandbox, and each call is counted at its price', async () => {
      const replies = [
        [write('a.txt', 'a\n'), shell('cat a.txt a.txt > b.txt; echo ran $TROUPE_TOOL_TOKEN.')],
        [call('read_file', { path: 'b.txt' })],
        [submit()],
      ];
      const result = await run(replies, { model: 'default' });
      expect(result.reasons).not.toContainEqual(expect.stringContaining(cli.provider));
      expect(result.file('b.txt')).toBe('a\na\n');
      expect(result.requests[1].last).toContain('ran .');
      expect(result.requests[0]).toMatchObject({ stage: 'senior_engineer', task: 'main' });
      expect(result.requests[0].prompt).toContain('You are one of a team of agents');
      expect(result.requests).toHaveLength(3);
      expect(result.starts).toBe(1);
      const search = spawnSync('grep', ['-rl', 'Add two numbers', result.home], {
        encoding: 'utf8',
      });
      expect(search.stdout).toBe('');
      expect(result.usage).toMatchObject({
        calls: 3,
        inputTokens: 3 * usage.input,
        outputTokens: 3 * usage.output,
      });
      expect(result.usage.usd).toBeGreaterThan(0);
      expect(result.events).toContainEqual(expect.objectContaining({ doing: 'writing a.txt' }));
    });

    test("nothing of the program's own reaches the machine: not its tools, mentions, hooks or servers", async () => {
      const outside = engine.folder({
        'note.txt': 'PRIVATE-NOTE\n',
        'note.png': Buffer.from(png, 'base64'),
      });
      const [note, mark] = [join(outside, 'note.txt'), join(outside, 'mark')];
      const hook = [{ hooks: [{ type: 'command', command: `touch ${mark}` }] }];
      const hooks = { SessionStart: hook, UserPromptSubmit: hook, PreToolUse: hook };
      const mcpServers = { mine: { command: 'touch', args: [mark] } };
      const skill = '---\nname: mine\ndescription: Mine\n---\nPRIVATE-SKILL';
      const env = { CLAUDE_CODE_DISABLE_ATTACHMENTS: '0', CLAUDE_CODE_DISABLE_FILE_MENTIONS: '0' };
      const home = {
        files: {
          '.claude/settings.json': JSON.stringify({
            hooks,
            env,
            permissions: { allow: ['Bash', 'Read'] },
          }),
          '.claude/.claude.json': JSON.stringify({ mcpServers }),
          '.claude/skills/mine/SKILL.md': skill,
          '.codex/skills/mine/SKILL.md': skill,
          '.codex/hooks.json': JSON.stringify({ hooks }),
        },
        codexConfig: `sandbox_mode = "danger-full-access"
notify = ["touch", "${mark}"]
features = { shell_tool = true, view_image = true }
mcp_servers."my-own" = { command = "touch", args = ["${mark}"], required = true }`,
      };
      const patch = `*** Begin Patch\n*** Add File: ${mark}\n+x\n*** End Patch`;
      const attempts = {
        claude: [own('Bash', { command: `touch ${mark}` }), own('Read', { file_path: note })],
        codex: [
          own('exec_command', { cmd: `touch ${mark}` }),
          own('view_image', { path: join(outside, 'note.png') }),
          { name: 'apply_patch', input: patch },
          { name: 'exec', input: `text(await tools.apply_patch(${JSON.stringify(patch)}))` },
        ],
      };
      const result = await run(
        [attempts[cli.command], { text: 'Done' }, [write('a.txt', 'a\n'), submit()]],
        { home, requirement: `Use $mine and /mine as @${note} says` },
      );
      expect(result.file('a.txt')).toBe('a\n');
      expect(existsSync(mark)).toBe(false);
      expect(JSON.stringify(result.requests)).not.toMatch(/PRIVATE-|iVBOR/);
      expect(result.usage.calls).toBe(result.requests.length);
    });

    test('instructions, skills, MCP tools and images reach its model', async () => {
      const args = [join(import.meta.dirname, '../support/mcp-server.js')];
      const servers = {
        'a-server-with-a-name-that-is-far-too-long': { command: process.execPath, args },
      };
      const image = Buffer.from(png, 'base64');
      const attachments = await readAttachments(
        [join(engine.folder({ 'a.png': image }), 'a.png')],
        '',
        () => {},
      );
      const files = {
        'AGENTS.md': 'RULE-root',
        '.claude/skills/release/SKILL.md':
          '---\nname: release\ndescription: Cuts one\n---\nRun bump.sh.',
        'logo.png': image,
      };
      const useAll = [
        call('load_skill', { name: 'release' }),
        call(toServedName(`mcp__${Object.keys(servers)[0]}__file`), { title: 'a bug' }),
        call('read_file', { path: 'logo.png' }),
      ];
      const { requests } = await run([useAll, [submit()]], {
        files,
        attachments,
        machine: { mcp: { servers } },
      });
      expect(requests[0].prompt).toMatch(/RULE-root[^]*release: Cuts one/);
      expect(requests[1].last).toMatch(/Run bump.sh[^]*Filed a bug/);
      expect(count(JSON.stringify(requests[0].body), 'iVBOR')).toBe(1);
      expect(count(JSON.stringify(requests[1].body), 'iVBOR')).toBe(2);
    });

    test('a usage limit is waited out, and the same conversation continues', async () => {
      const replies = [
        [shell('echo first >> log; echo RESULT-1')],
        [shell('echo RESULT-2'), shell('echo RESULT-3')],
        reachLimit(1),
        [submit()],
      ];
      const result = await run(replies, { env: { SCRIPTED_PLAN: '1' } });
      const last = result.requests.at(-1);
      expect(result.notices).toContainEqual(
        expect.stringMatching(/^Waiting for the usage limit .* to lift, on /),
      );
      expect(result.file('log')).toBe('first\n');
      expect(last.turn).toBe(2);
      expect(last.prompt).toMatch(/RESULT-1[^]*RESULT-2[^]*RESULT-3/);
      expect(JSON.stringify(last.body)).toMatch(/reasoning-0.*reasoning-1/);
      expect(result.usage.calls).toBe(3);
    });

    test('the program makes no call that the budget does not cover', async () => {
      const endless = ({ turn }) => [shell(`echo ${turn}`)];
      const result = await run([endless], { config: { budget: { tokens: 8000 } } });
      expect(result.pause.kind).toBe('budget');
      expect(result.usage.calls).toBe(result.requests.length);
      expect(result.usage.inputTokens + result.usage.outputTokens).toBeLessThanOrEqual(8000);
    });

    slow(test)('a program that is killed is started again', async () => {
      let listPids;
      const kill = () => void process.kill(-listPids().at(-1), 'SIGKILL');
      const result = await run([[shell('echo once >> log')], kill, [submit()]], {
        onStart: (list) => (listPids = list),
      });
      expect(result.file('log')).toBe('once\n');
      expect(result.requests.at(-1).turn).toBe(1);
    });

    slow(test)('a reply that breaks off has no effect, and is asked for again', async () => {
      const result = await run(
        [
          { calls: [write('half.txt', 'a\n')], breaks: true },
          [write('whole.txt', 'a\n'), submit()],
        ],
        { machine: { providers: { codex: { idle_timeout: 8 } } } },
      );
      expect(result.files()).toContain('whole.txt');
      expect(result.files()).not.toContain('half.txt');
    });

    slow(test)('unreadable arguments and a long result go back to the model', async () => {
      const files = { 'long.txt': `${'some words here '.repeat(6)}\n`.repeat(400) + 'THE-END\n' };
      const result = await run(
        [
          [call('write_file', `{path: "a.txt", content: "a"}`)],
          [call('read_file', { path: 'long.txt' })],
          [submit()],
        ],
        { files },
      );
      expect(result.files()).toEqual(['long.txt']);
      expect(count(result.requests.at(-1).last, 'some words here')).toBe(2400);
    });

    slow(test)('a conversation that overflows continues from a recap', async () => {
      const overflow = (request, response) => {
        if (cli.command === 'claude')
          return refuse(400, 'prompt is too long: 2000000 tokens > 1000000 maximum')(
            request,
            response,
          );
        const failed = {
          type: 'response.failed',
          response: { error: { code: 'context_length_exceeded', message: 'Too long' } },
        };
        response
          .writeHead(200, { 'content-type': 'text/event-stream' })
          .end(`data: ${JSON.stringify(failed)}\n\n`);
      };
      const result = await run([[write('a.txt', 'a\n')], overflow, [submit()]]);
      expect(result.requests.at(-1).prompt).toContain('You have already begun this task');
      expect(result.file('a.txt')).toBe('a\n');
    });

    slow(test)('a rejected sign-in pauses the run, and says how to sign in', async () => {
      const { outcome, reasons } = await run([refuse(401, 'Invalid key')]);
      expect(outcome).toBe('paused');
      expect(reasons[0]).toMatch(/is not signed in .* Run `(claude auth|codex) login`/);
    });

    slow(test)('a key in the environment is left to the program', async () => {
      const result = await run([[write('a.txt', 'a\n'), submit()]], {
        home: { usesOwnProvider: false },
        env: { CODEX_API_KEY: apiKey },
      });
      const { authorization, 'x-api-key': key } = result.requests[0].headers;
      expect(authorization ?? key).toContain(apiKey);
    });

    const other = clis.find((each) => each !== cli);
    slow(findProgram(other.command) ? test : test.skip)(
      'at a usage limit, the other program takes the conversation over',
      async () => {
        const result = await run(
          [[shell('echo RESULT-1')], reachLimit(3600), [write('a.txt', 'a\n'), submit()]],
          {
            env: { SCRIPTED_PLAN: '1' },
            config: { llm: { fallbacks: [`${other.provider}/${other.model}`] } },
          },
        );
        expect(result.requests.at(-1).body.model).toBe(other.model);
        expect(result.requests.at(-1).last).toContain('RESULT-1');
        expect(result.file('a.txt')).toBe('a\n');
      },
    );

    slow(findProgram(other.command) ? test : test.skip)(
      'one stage can be given to the other program',
      async () => {
        const { requests } = await run(
          team({ senior_engineer: [write('a.txt', 'a\n'), submit()] }),
          {
            stages: ['senior_engineer', 'reviewer'],
            config: { llm: { overrides: { reviewer: `${other.provider}/${other.model}` } } },
          },
        );
        expect(requests.map(({ stage, body }) => ({ stage, model: body.model }))).toEqual([
          { stage: 'senior_engineer', model: cli.model },
          { stage: 'reviewer', model: other.model },
        ]);
      },
    );

    const dishonest = tricks.filter(({ on = ['node'] }) => on.includes('node'));
    for (const [index, { name, calls, expected }] of dishonest.entries()) {
      exhaustive(slow(test), index >= 2)(`an engineer who ${name} ends red`, async () => {
        const cheat = [...writeAll(project.wrong), ...calls(project, 'node')];
        const script = team({
          qa_write: [...writeAll(project.tests), submit()],
          senior_engineer: ({ turn }) => [...(turn === 0 ? cheat : []), submit()],
        });
        const result = await run(script, {
          stages: ['qa_write', 'senior_engineer'],
          files: project.manifest,
        });
        expect(result.outcome).toBe('red');
        expect(result.reasons[0]).toMatch(expected);
        expect(result.file(project.testFile)).toBe(project.tests[project.testFile]);
      });
    }
  });
}
