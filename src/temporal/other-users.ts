/**
 * Finds other people on the machine. Where the embedded server cannot be isolated, as on macOS,
 * anyone can connect to it, so it runs only while there are none.
 */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** The ids below these are root's and the system's. */
const firstLoginUid = process.platform === 'darwin' ? 500 : 1000;
/** `nobody`, on Linux and on macOS. */
const nobodyUids = [65_534, 2 ** 32 - 2];
/** macOS keeps these running for a user who has logged out. A login runs others too. */
const appleAgent = /^\/(System\/Library\/(Private)?Frameworks|usr\/libexec|usr\/sbin)\//;

const advice =
  'Try again once they have logged out, or set TEMPORAL_ADDRESS to a cluster that asks for a key. ' +
  'If you trust all users of this machine with your runs and keys, set `temporal.trust_other_users: true` in $TROUPE_HOME/config.yaml.';

/** Says who else is on the machine and what to do, or that it cannot be told. Undefined if nobody is. */
export async function describeOtherUsers(): Promise<string | undefined> {
  const columns = ['uid', 'pid', 'ppid', 'user', 'comm'].flatMap((name) => ['-o', `${name}=`]);
  const problem = await promisify(execFile)('/bin/ps', ['-Aww', ...columns], {
    maxBuffer: Infinity,
  }).then(
    ({ stdout }) => {
      const users = findOtherUsers(stdout, process.getuid?.());
      return users.length > 0 && `Logged in now: ${users.join(', ')}.`;
    },
    (error: Error) => `\`ps\` could not tell who is logged in: ${error.message.trim()}`,
  );
  return problem
    ? `Here, other users of the machine can connect to the embedded Temporal server, so it runs only while you are alone. ${problem}\n${advice}`
    : undefined;
}

/** Names each other login account, with one of its processes, in `ps -o uid,pid,ppid,user,comm`. */
export function findOtherUsers(table: string, ownUid: number | undefined): string[] {
  const users = new Map<number, string>();
  for (const row of table.split('\n')) {
    const [id, pid, parent, name = '', program = ''] = row.trim().split(/\s+/);
    const uid = Number(id);
    // macOS names its service accounts with an underscore, whatever their ids.
    const isPerson = uid >= firstLoginUid && !nobodyUids.includes(uid) && !name.startsWith('_');
    const isLeftOver = parent === '1' && appleAgent.test(program);
    if (isPerson && uid !== ownUid && !isLeftOver && !users.has(uid))
      users.set(uid, `${name} (process ${pid})`);
  }
  return [...users.values()];
}
