import { readdirSync } from 'node:fs';
import { join } from 'node:path';

const linuxFolders = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/sys',
  '/nix/store',
  '/snap',
  '/var/cache/fontconfig',
];

const macosFolders = [
  '/usr',
  '/bin',
  '/sbin',
  '/System',
  '/nix/store',
  '/Applications/Xcode.app',
  '/Library/Apple',
  '/Library/Developer',
  '/Library/Fonts',
  '/Library/Frameworks',
  '/Library/Java',
  '/Library/Preferences/com.apple.dt.Xcode.plist',
  '/private/var/db/dyld',
  '/private/var/db/timezone',
  '/private/var/db/xcode_select_link',
  '/private/var/select',
];

/** /etc also holds passwords and private keys, which root could read, so only what programs need of it is let in. */
const etcNames = [
  'alternatives',
  'ca-certificates',
  'crypto-policies',
  'debian_version',
  'fonts',
  'group',
  'hosts',
  'localtime',
  'mime.types',
  'nsswitch.conf',
  'os-release',
  'passwd',
  'perl',
  'php',
  'protocols',
  'R',
  'resolv.conf',
  'services',
  'timezone',
  'maven/m2.conf',
  'maven/logging',
  'pki/ca-trust',
  'pki/java',
  'pki/tls/certs',
  'pki/tls/cert.pem',
  'pki/tls/openssl.cnf',
  'ssl/certs',
  'ssl/cert.pem',
  'ssl/openssl.cnf',
];
const etcFamilies = /^(chromium|java|ld\.so\.cache|ld-musl|python)/;

/** Places inside the system's folders where people keep projects, data, sockets and registry tokens. */
export const privateSystemPaths: string[] = [
  '/usr/src',
  '/usr/home',
  '/usr/local/src',
  '/usr/local/var',
  '/usr/etc/npmrc',
  '/usr/local/etc/npmrc',
  '/System/Volumes/Data',
];

/** The parts of the operating system that every command may read. */
export function systemFolders(): string[] {
  const etc = [...etcNames, ...readdirSync('/etc').filter((name) => etcFamilies.test(name))];
  return [
    ...(process.platform === 'darwin' ? macosFolders : linuxFolders),
    ...etc.map((name) => join('/etc', name)),
  ];
}
