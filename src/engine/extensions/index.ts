import type { Tool } from '../../agents/tools/tool.ts';
import type { Notify } from '../../core/errors.ts';
import type { MachineSettings } from '../../core/settings.ts';
import type { Attachment, RunState } from '../../core/state.ts';
import { formatCodeBlock, joinParagraphs, truncate } from '../../core/text.ts';
import type { Store } from '../../git/store.ts';
import { type Part, toParts } from '../../models/message.ts';
import { InstructionFeed, type InstructionSet, readInstructions } from './instructions.ts';
import { listMcpServers } from './mcp-settings.ts';
import { McpConnections } from './mcp.ts';
import { createSkillTool, describeSkills, readSkills, type Skill } from './skills.ts';

/** What the user's own set-up adds to one agent's task. */
export interface AgentExtras {
  /** troupe's own tools, with those of skills and MCP servers. */
  extendTools(tools: Tool[]): Tool[];
  /** The prompt between what holds for all work and the instructions for `files`. */
  extendPrompt(prompt: Part[], files: string[], budget: number): Promise<Part[]>;
}

interface RepositorySetUp {
  instructions: InstructionSet[];
  skills: Skill[];
  mcpFile: string | undefined;
}

/** The user's own set-up, for one run: instructions, skills, MCP servers and attachments. */
export class Extensions {
  private readonly connections = new McpConnections();
  private readonly setUps = new Map<string, Promise<RepositorySetUp>>();

  constructor(
    private readonly store: Store,
    private readonly settings: MachineSettings['mcp'],
    /** The user's repository, if it is on this machine. */
    private readonly repo: string | undefined,
  ) {}

  async prepare(
    stage: string,
    { start, attachments = [] }: RunState,
    warn: Notify,
  ): Promise<AgentExtras> {
    if (!this.setUps.has(start)) this.setUps.set(start, this.readSetUp(start));
    const { instructions, skills, mcpFile } = await (this.setUps.get(
      start,
    ) as Promise<RepositorySetUp>);
    const servers = listMcpServers(this.settings, { text: mcpFile, repo: this.repo }, warn);
    const mcpTools = await this.connections.listTools(
      servers.filter(({ stages }) => stages?.includes(stage) ?? true),
      warn,
    );
    const feed = new InstructionFeed(instructions);
    return {
      extendTools: (tools) => [
        ...tools.map((tool) => feed.wrapTool(tool)),
        ...(skills.length > 0 ? [createSkillTool(skills)] : []),
        ...mcpTools,
      ],
      extendPrompt: async (prompt, files, budget) => {
        const general = joinParagraphs(feed.quoteGeneral(budget / 3), describeSkills(skills));
        const share = budget / 2 / attachments.length;
        const attached = await Promise.all(attachments.map((each) => this.quote(each, share)));
        const specific = feed.quoteFor(files, budget / 6);
        return [
          ...(general ? toParts(general) : []),
          ...attached.flat(),
          ...prompt,
          ...(specific ? toParts(specific) : []),
        ];
      },
    };
  }

  close(): Promise<void> {
    return this.connections.close();
  }

  private async readSetUp(commit: string): Promise<RepositorySetUp> {
    const { store } = this;
    const [instructions, skills, files] = await Promise.all([
      readInstructions(store, commit),
      readSkills(store, commit),
      store.listFiles(commit),
    ]);
    const mcpFile = files.includes('.mcp.json')
      ? await store.readFile(commit, '.mcp.json')
      : undefined;
    return { instructions, skills, mcpFile };
  }

  private async quote({ name, id, mediaType }: Attachment, maxLength: number): Promise<Part[]> {
    const content = await this.store.readText(id);
    const heading = `# Attached to the requirement: ${name}`;
    if (mediaType) return [...toParts(heading), { type: 'image', mediaType, data: content }];
    return toParts(`${heading}\n${formatCodeBlock(truncate(content, maxLength))}`);
  }
}
