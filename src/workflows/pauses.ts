import { condition, defineSignal, setHandler } from '@temporalio/workflow';
import type { Pause, PersonReply } from '../core/run.ts';
import type { RetryRequest } from './contract.ts';

interface Waiting {
  pause: Pause;
  /** Null once a retry has come. */
  reply?: PersonReply | null;
}

/** The places where a run waits for a person, and the signals that let them go on. A signal that fits no pause is ignored. */
export class Pauses {
  private readonly waiting = new Set<Waiting>();

  constructor(onRetry: (request: RetryRequest) => void) {
    setHandler(defineSignal<[RetryRequest?]>('retry'), (request) => {
      const failures = this.open.filter(
        ({ pause }) => pause.kind !== 'approval' && pause.kind !== 'question',
      );
      if (failures.length > 0) onRetry(request ?? {});
      for (const failure of failures) failure.reply = null;
    });
    setHandler(defineSignal('approve'), () => this.reply('approval', { kind: 'approve' }));
    setHandler(defineSignal<[string?]>('reject'), (text) => {
      this.reply('approval', { kind: 'reject', text: String(text ?? 'Rejected.') });
    });
    setHandler(defineSignal<[string?]>('answer'), (text) =>
      this.reply('question', { kind: 'answer', text: String(text ?? '') }),
    );
  }

  get current(): Pause[] {
    return this.open.map(({ pause }) => pause);
  }

  /** `announce` is called once the pause is listed. */
  async wait(pause: Pause, announce: () => void): Promise<PersonReply | null> {
    const waiting: Waiting = { pause };
    this.waiting.add(waiting);
    announce();
    try {
      await condition(() => waiting.reply !== undefined);
      return waiting.reply ?? null;
    } finally {
      this.waiting.delete(waiting);
    }
  }

  private get open(): Waiting[] {
    return [...this.waiting].filter(({ reply }) => reply === undefined);
  }

  private reply(kind: Pause['kind'], reply: PersonReply): void {
    const waiting = this.open.find(({ pause }) => pause.kind === kind);
    if (waiting) waiting.reply = reply;
  }
}
