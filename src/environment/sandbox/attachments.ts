import {
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { realPathOf } from './paths.ts';
import type { Attachment, Confinement, Sandbox } from './sandbox.ts';

/** Tells a copy that is still current, so that a large folder is not copied for every command. */
const stampFile = '.troupe-source';

/**
 * Readies each attachment's place before a command. Bubblewrap then mounts over it; the other kinds cannot mount, and need
 * a copy. Earlier commands could write to `cwd`, so no symlink in it is ever followed.
 */
export function withAttachments(method: 'mount' | 'copy', run: Sandbox['run']): Sandbox['run'] {
  return async (command, confinement, limits) => {
    const attachments = confinement.attachments.filter((attachment) =>
      makeRoom(attachment, confinement),
    );
    try {
      attachments.forEach(method === 'mount' ? makeMountPoint : copy);
      return await run(command, { ...confinement, attachments }, limits);
    } finally {
      for (const attachment of attachments)
        if (!attachment.lasting) makeRoom(attachment, confinement);
    }
  };
}

/** Makes the folders above the target, and clears the target unless it is a lasting folder. False if the way is blocked. */
function makeRoom({ target, lasting }: Attachment, { cwd }: Confinement): boolean {
  let folder = cwd;
  for (const name of relative(cwd, dirname(target)).split('/').filter(Boolean)) {
    folder = join(folder, name);
    if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder);
    if (!lstatSync(folder).isDirectory()) return false;
  }
  if (!lasting || !lstatSync(target, { throwIfNoEntry: false })?.isDirectory())
    rmSync(target, { recursive: true, force: true });
  return true;
}

function makeMountPoint({ source, target }: Attachment): void {
  if (statSync(source).isDirectory()) mkdirSync(target, { recursive: true });
  else writeFileSync(target, '');
}

function copy({ source, target, lasting }: Attachment): void {
  const stamp = join(target, stampFile);
  if (
    lasting &&
    existsSync(stamp) &&
    lstatSync(stamp).isFile() &&
    readFileSync(stamp, 'utf8') === source
  )
    return;
  rmSync(target, { recursive: true, force: true });
  cpSync(realPathOf(source), target, {
    recursive: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
  if (!lasting) return;
  rmSync(stamp, { recursive: true, force: true });
  writeFileSync(stamp, source);
}
