import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readInside, writeInside } from './files.ts';

/** The must-fail tests that were written into a checkout. They are taken out again, so that no later step meets them. */
export class Planting {
  private readonly files: { path: string; original: string | undefined; planted: string }[] = [];

  constructor(private readonly root: string) {}

  async add(path: string, planted: string): Promise<void> {
    this.files.push({ path, original: await readInside(this.root, path), planted });
    await writeInside(this.root, path, planted);
  }

  /** A file that something else has changed meanwhile is left as evidence. */
  async remove(): Promise<void> {
    for (const { path, original, planted } of this.files) {
      if ((await readInside(this.root, path)) !== planted) continue;
      await (original === undefined
        ? rm(join(this.root, path))
        : writeInside(this.root, path, original));
    }
  }
}
