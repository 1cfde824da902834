/** The embedded server's SQLite database. */
import { closeSync, existsSync, mkdirSync, openSync, readSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../core/errors.ts';

export const databaseFile = 'history.db';
export const databaseFiles: string[] = ['-wal', '-shm', '-journal', ''].map(
  (suffix) => databaseFile + suffix,
);
/** A marker file that exists while the database is being created. */
export const unfinishedFile = 'unfinished';

export function hasDatabase(folder: string): boolean {
  return existsSync(join(folder, databaseFile)) && !existsSync(join(folder, unfinishedFile));
}

/**
 * True if the database was made by a CLI too old to turn on SQLite's write-ahead log. A current CLI
 * cannot take its place, since the dev server never migrates a database's tables.
 */
export function hasOldDatabase(folder: string): boolean {
  if (!hasDatabase(folder)) return false;
  // SQLite's header gives the journal's format in byte 18: 1 for rollback, 2 for write-ahead.
  const format = Buffer.alloc(1);
  const file = openSync(join(folder, databaseFile), 'r');
  readSync(file, format, 0, 1, 18);
  closeSync(file);
  return format[0] === 1;
}

/** The server cannot use its database. */
export class DatabaseError extends UserError {}

const corrupt =
  /file is not a database|database disk image is malformed|malformed database schema|no such table: (cluster_metadata_info|namespaces)\b/;
const otherSchema = /no such (table|column): [\w.]+|table \w+ has no column named \w+/;
const recoverAdvice =
  "`troupe recover` sets the database aside, and puts each run's work on a branch of its repository.";

/** Returns the error to show, if the server's message says that the database is the problem. */
export function findDatabaseError(message: string, folder: string): DatabaseError | undefined {
  const subject = `Temporal's database, ${join(folder, databaseFile)},`;
  const damage = corrupt.exec(message)?.[0];
  if (damage) {
    return new DatabaseError(
      `${subject} is corrupt (${damage}).\nThe runs' work is kept outside it. ${recoverAdvice}`,
    );
  }
  const difference = otherSchema.exec(message)?.[0];
  if (!difference) return undefined;
  return new DatabaseError(
    `${subject} was made by another version of the Temporal CLI, and this one cannot upgrade it (${difference}).\n` +
      `To continue its runs, set TROUPE_TEMPORAL_BIN to the version that made it. Otherwise ${recoverAdvice}`,
  );
}

/** Moves the database of a stopped server into a new folder, and returns that folder. */
export function setDatabaseAside(folder: string): string {
  const aside = join(folder, `unusable-${new Date().toISOString().replaceAll(':', '')}`);
  mkdirSync(aside);
  for (const name of databaseFiles.filter((each) => existsSync(join(folder, each))))
    renameSync(join(folder, name), join(aside, name));
  return aside;
}
