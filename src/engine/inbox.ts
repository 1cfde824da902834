import { type Entry, getCurrentConversation } from '../agents/journal.ts';
import { PauseError } from '../core/errors.ts';
import { pausedOnRequest, toldHeading } from '../core/replies.ts';
import { formatCodeBlock, joinParagraphs } from '../core/text.ts';
import { type Part, toParts } from '../models/message.ts';
import type { Attempt } from './contract.ts';

const precedence =
  'These are their own words. They outrank the requirement, the documents and any earlier message: where they differ, follow this.';

/** Passes on to one execution's agents what the user has said, and that the run is to pause. */
export class Inbox {
  /** How many of the user's messages all of the finished agents had read. */
  heard: number | undefined;

  constructor(
    private told: string[],
    private readonly attempt: Attempt,
  ) {}

  /** Ends a prompt with the messages so far. */
  addToPrompt(parts: Part[]): Part[] {
    const told = this.formatUnread([]);
    const last = parts.at(-1);
    if (!told) return parts;
    return last?.type === 'text' && !last.breakpoint
      ? parts.with(-1, { ...last, text: joinParagraphs(last.text, told) })
      : [...parts, ...toParts(told)];
  }

  private formatUnread(conversation: Entry[]): string {
    const read = this.countRead(conversation);
    return joinParagraphs(
      ...this.told
        .map((text, index) => `${formatHeading(index)}${precedence}\n${formatCodeBlock(text)}`)
        .slice(read),
    );
  }

  /** Returns what an agent has yet to read. Throws if the user has asked for a pause. */
  async listen(entries: Entry[]): Promise<string> {
    const latest = await this.attempt.readRequests?.();
    if (latest?.isPausing) throw new PauseError({ kind: 'requested' }, pausedOnRequest);
    if (latest && latest.told.length > this.told.length) this.told = latest.told;
    return this.formatUnread(getCurrentConversation(entries));
  }

  /** Notes how much an agent had read when it finished. */
  close(entries: Entry[]): void {
    this.heard = Math.min(this.heard ?? Infinity, this.countRead(entries));
  }

  private countRead(entries: Entry[]): number {
    const texts = entries.flatMap((entry) =>
      entry.kind === 'prompt' || entry.kind === 'told' ? entry.text : [],
    );
    const unread = this.told.findIndex(
      (_, index) => !texts.some((text) => text.includes(formatHeading(index))),
    );
    return unread < 0 ? this.told.length : unread;
  }
}

function formatHeading(index: number): string {
  return `${toldHeading} (${index + 1})\n`;
}
