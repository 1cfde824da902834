import 'reflect-metadata';
import { createHash, KeyObject, webcrypto } from 'node:crypto';
import { createSecureContext, type SecureContext } from 'node:tls';
import * as x509 from '@peculiar/x509';

/** A certificate authority that only sandboxed commands trust. Its key never leaves memory. */
export interface Authority {
  pem: string;
  javaTrustStore: Buffer;
  /** Returns the TLS context with which the gateway answers for a host. */
  certify(host: string): Promise<SecureContext>;
}

const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const day = 24 * 60 * 60_000;
const maxCachedHosts = 200;

export async function createAuthority(): Promise<Authority> {
  const createKeys = (): Promise<CryptoKeyPair> =>
    webcrypto.subtle.generateKey(algorithm, true, ['sign', 'verify']) as Promise<CryptoKeyPair>;
  const [own, hosts] = await Promise.all([createKeys(), createKeys()]);
  const key = KeyObject.from(hosts.privateKey).export({ type: 'pkcs8', format: 'pem' });
  const issuer = 'CN=troupe package gateway';
  const sign = async (
    subject: string,
    publicKey: CryptoKey,
    extensions: x509.Extension[],
  ): Promise<x509.X509Certificate> =>
    x509.X509CertificateGenerator.create({
      subject,
      issuer,
      publicKey,
      signingKey: own.privateKey,
      signingAlgorithm: algorithm,
      notBefore: new Date(Date.now() - day),
      notAfter: new Date(Date.now() + 365 * day),
      // Python 3.13 refuses a certificate without the two identifiers.
      extensions: [
        ...extensions,
        await x509.SubjectKeyIdentifierExtension.create(publicKey),
        await x509.AuthorityKeyIdentifierExtension.create(own.publicKey),
      ],
    });
  const root = await sign(issuer, own.publicKey, [
    new x509.BasicConstraintsExtension(true, 0, true),
    new x509.KeyUsagesExtension(x509.KeyUsageFlags.keyCertSign, true),
  ]);

  async function createContext(host: string): Promise<SecureContext> {
    const type = /^[\d.]+$|:/.test(host) ? 'ip' : 'dns';
    const certificate = await sign('CN=registry', hosts.publicKey, [
      new x509.SubjectAlternativeNameExtension([{ type, value: host.replace(/^\[|\]$/g, '') }]),
      new x509.ExtendedKeyUsageExtension([x509.ExtendedKeyUsage.serverAuth]),
    ]);
    return createSecureContext({ key, cert: certificate.toString() });
  }
  const contexts = new Map<string, Promise<SecureContext>>();
  return {
    pem: `${root.toString()}\n`,
    javaTrustStore: toJavaTrustStore(Buffer.from(root.rawData)),
    certify(host) {
      const context = contexts.get(host) ?? createContext(host);
      if (contexts.size < maxCachedHosts) contexts.set(host, context);
      return context;
    },
  };
}

/** Returns a JKS file with one trusted certificate and an empty password. Java reads no PEM. */
function toJavaTrustStore(certificate: Buffer): Buffer {
  const toBytes = (value: number, size: number): Buffer =>
    Buffer.from(value.toString(16).padStart(2 * size, '0'), 'hex');
  const toText = (text: string): Buffer =>
    Buffer.concat([toBytes(text.length, 2), Buffer.from(text)]);
  const [magic, version, entries, trustedCertificate] = [0xfeedfeed, 2, 1, 2];
  const body = Buffer.concat([
    ...[magic, version, entries, trustedCertificate].map((value) => toBytes(value, 4)),
    ...[
      toText('troupe'),
      toBytes(Date.now(), 8),
      toText('X.509'),
      toBytes(certificate.length, 4),
      certificate,
    ],
  ]);
  return Buffer.concat([body, createHash('sha1').update('Mighty Aphrodite').update(body).digest()]);
}
