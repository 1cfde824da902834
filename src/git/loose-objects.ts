import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';

/**
 * Writes objects as `git hash-object -w` would. Every journal entry is one, and starting git for each would be most of
 * what an agent's turn costs the engine.
 */
export class LooseObjects {
  private algorithm: string | undefined;

  constructor(private readonly gitDir: string) {}

  write(type: 'blob' | 'commit', text: string): string {
    this.algorithm ??=
      /objectformat = (\w+)/.exec(readFileSync(join(this.gitDir, 'config'), 'utf8'))?.[1] ?? 'sha1';
    const object = Buffer.from(`${type} ${Buffer.byteLength(text)}\0${text}`);
    const id = createHash(this.algorithm).update(object).digest('hex');
    const folder = join(this.gitDir, 'objects', id.slice(0, 2));
    const file = join(folder, id.slice(2));
    if (existsSync(file)) return id;

    const draft = join(folder, `tmp_obj_${randomUUID()}`);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(draft, deflateSync(object, { level: 1 }), { mode: 0o444, flush: true });
      renameSync(draft, file);
      return id;
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }
}
