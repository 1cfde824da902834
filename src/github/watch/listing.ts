import type { Github } from '../api/client.ts';
import { pageSize, type Thread } from '../api/shapes.ts';

/** GitHub dates changes to the second, so a second change within it shows only to someone who looks again later. */
const settlingMilliseconds = 2000;
const longestWaitAfterFault = 600_000;

interface Look {
  stamp: string;
  firstAt: number;
  isFinal: boolean;
  /** After a fault, the wait grows with the age of the change. */
  notBefore: number;
}

/** The open issues, or pull requests, and which of them need a look. While nothing changes, it costs one request a poll. */
export class Listing<Item extends Thread> {
  private items = new Map<number, Item>();
  private readonly looks = new Map<number, Look>();

  constructor(private readonly path: '/issues' | '/pulls') {}

  /** Lowest number first. */
  get all(): Item[] {
    return [...this.items.values()].sort((a, b) => a.number - b.number);
  }

  /** Reads from the latest change back to the first page that ends on something known. */
  async refresh(github: Github): Promise<void> {
    const read = new Map<number, Item>();
    for await (const page of github.pages<Item>(this.path, {
      state: 'open',
      sort: 'updated',
      direction: 'desc',
    })) {
      for (const item of page) read.set(item.number, item);
      const last = page.at(-1);
      if (
        page.length >= pageSize &&
        last &&
        this.items.get(last.number)?.updated_at === last.updated_at
      ) {
        this.items = new Map([...this.items, ...read]);
        return;
      }
    }
    this.items = read;
  }

  /** Looks at an item unless it has been dealt with as it is now. `look` returns false to be asked again at the next poll. */
  async visit(item: Item, alsoDependsOn: unknown, look: () => Promise<boolean>): Promise<void> {
    const stamp = JSON.stringify([item.updated_at, item.comments, alsoDependsOn]);
    const earlier = this.looks.get(item.number);
    const current =
      earlier?.stamp === stamp
        ? earlier
        : { stamp, firstAt: Date.now(), isFinal: false, notBefore: 0 };
    this.looks.set(item.number, current);
    if (current.isFinal || Date.now() < current.notBefore) return;
    const age = Date.now() - current.firstAt;
    try {
      current.isFinal = (await look()) && age >= settlingMilliseconds;
    } catch (error) {
      current.notBefore = Date.now() + Math.min(age, longestWaitAfterFault);
      throw error;
    }
  }

  lookAgain(number: number): void {
    this.looks.delete(number);
  }
}
