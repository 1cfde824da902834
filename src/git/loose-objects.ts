import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';

/**
 * Writes objects as `git hash-object -w` would, without starting git. Every journal entry is an
 * object, and a process for each would be most of the engine's time in an agent's turn.
 */
export class LooseObjects {
  private algorithm: string | undefined;

  constructor(private readonly gitDir: string) {}

  write(type: 'blob' | 'commit', content: string | Buffer): string {
    this.algorithm ??=
      /objectformat = (\w+)/.exec(readFileSync(join(this.gitDir, 'config'), 'utf8'))?.[1] ?? 'sha1';
    const body = Buffer.from(content);
    const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
    const id = createHash(this.algorithm).update(object).digest('hex');
    const folder = join(this.gitDir, 'objects', id.slice(0, 2));
    const file = join(folder, id.slice(2));
    if (existsSync(file)) return id;

    const temporary = join(folder, `tmp_obj_${randomUUID()}`);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(temporary, deflateSync(object, { level: 1 }), { mode: 0o444, flush: true });
      renameSync(temporary, file);
      return id;
    } catch (error) {
      rmSync(temporary, { force: true });
      throw error;
    }
  }
}
