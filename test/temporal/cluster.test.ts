import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createSecureServer } from 'node:http2';
import { join } from 'node:path';
import { UserError } from '../../src/core/errors.ts';
import {
  connectTemporal,
  findConfiguredCluster,
  mayHaveRuns,
} from '../../src/temporal/connection.ts';
import { hasEmbeddedState } from '../../src/temporal/embedded-server.ts';
import { findFreePort, listen } from '../../src/temporal/ports.ts';
import { removeHomes, useNewHome } from './homes.ts';

const variables = { ...process.env };

afterEach(async () => {
  await removeHomes();
  process.env = { ...variables };
});

describe('which cluster is meant', () => {
  const profiles =
    '[profile.staging]\naddress = "staging.invalid:7233"\nnamespace = "team"\napi_key = "from-the-file"\n';

  test('none, if no address is given or the variable is empty', async () => {
    useNewHome();
    Object.assign(process.env, {
      TEMPORAL_ADDRESS: '',
      TEMPORAL_PROFILE: '',
      TEMPORAL_NAMESPACE: 'unused',
    });
    expect(await findConfiguredCluster(undefined)).toBeUndefined();
  });

  test('the variable beats the setting, which beats the profile', async () => {
    useNewHome();
    writeFileSync(process.env.TEMPORAL_CONFIG_FILE, profiles);
    process.env.TEMPORAL_PROFILE = 'staging';
    expect(await findConfiguredCluster(undefined)).toMatchObject({
      namespace: 'team',
      options: { address: 'staging.invalid:7233', apiKey: 'from-the-file', tls: true },
    });
    expect(await mayHaveRuns({})).toBe(true);
    expect((await findConfiguredCluster('setting.invalid:1')).options.address).toBe(
      'setting.invalid:1',
    );
    process.env.TEMPORAL_ADDRESS = 'variable.invalid:1';
    expect((await findConfiguredCluster('setting.invalid:1')).options.address).toBe(
      'variable.invalid:1',
    );
  });

  test('an unknown profile or a broken file is named, and the file is not quoted', async () => {
    useNewHome();
    process.env.TEMPORAL_PROFILE = 'stagin';
    writeFileSync(process.env.TEMPORAL_CONFIG_FILE, profiles);
    await expect(findConfiguredCluster(undefined)).rejects.toThrow(/Profile 'stagin' not found/);
    writeFileSync(process.env.TEMPORAL_CONFIG_FILE, '[profile.default]\napi_key = very-secret\n');
    const error = await findConfiguredCluster(undefined).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).not.toContain('very-secret');
  });

  test.each([
    ['localhost:7233', 'http://127.0.0.1:8233'],
    ['team.a1b2c.tmprl.cloud:7233', 'https://cloud.temporal.io'],
    ['temporal.invalid:7233', undefined],
  ])('the Web UI of %s is %s, unless it is named', async (address, uiRoot) => {
    useNewHome();
    expect((await findConfiguredCluster(address)).uiRoot).toBe(uiRoot);
    process.env.TROUPE_TEMPORAL_UI = 'https://ui.invalid/';
    expect((await findConfiguredCluster(address)).uiRoot).toBe('https://ui.invalid');
  });
});

test('a named cluster is used in place of the embedded server, and its missing namespace is named', async () => {
  useNewHome();
  const elsewhere = await connectTemporal({});
  await elsewhere.close();
  useNewHome();
  process.env.TEMPORAL_ADDRESS = elsewhere.nativeOptions.address;

  const access = await connectTemporal({});
  await access.client.workflow.start('any', {
    workflowId: 'on-the-cluster',
    taskQueue: 'unserved',
  });
  await access.close();
  expect(access).toMatchObject({ embedded: false, namespace: 'default' });
  expect(hasEmbeddedState()).toBe(false);

  process.env.TEMPORAL_NAMESPACE = 'absent';
  await expect(connectTemporal({})).rejects.toThrow(
    /has no namespace 'absent'.*TEMPORAL_NAMESPACE/,
  );
});

test('a cluster that is down is reported with its address', async () => {
  useNewHome();
  const address = `127.0.0.1:${await findFreePort()}`;
  const error = await connectTemporal({ address }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(`Cannot reach Temporal at ${address}`);
  expect(error.message).toContain('ECONNREFUSED');
});

test('the API key and the client certificate go over TLS, and a refusal does not show the key', async () => {
  const { home } = useNewHome();
  const [key, cert] = [join(home, 'key.pem'), join(home, 'cert.pem')];
  const selfSigned = [
    'req',
    '-x509',
    '-newkey',
    'rsa:2048',
    '-nodes',
    '-subj',
    '/CN=temporal.test',
    '-keyout',
    key,
    '-out',
    cert,
  ];
  execFileSync('openssl', selfSigned, { stdio: 'ignore' });
  const keysSeen = [];
  const gateway = createSecureServer({
    key: readFileSync(key),
    cert: readFileSync(cert),
    ca: readFileSync(cert),
    requestCert: true,
  });
  gateway.on('stream', (stream, { authorization }) => {
    keysSeen.push(authorization);
    const refusal = { 'grpc-status': '16', 'grpc-message': `${authorization} has expired` };
    stream.respond(
      { ':status': 200, 'content-type': 'application/grpc', ...refusal },
      { endStream: true },
    );
  });
  Object.assign(process.env, {
    TEMPORAL_ADDRESS: `127.0.0.1:${await listen(gateway)}`,
    TEMPORAL_API_KEY: 'key-of-the-team',
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_CERT_PATH: cert,
    TEMPORAL_TLS_CLIENT_KEY_PATH: key,
  });

  const error = await connectTemporal({}).catch((thrown) => thrown);
  gateway.close();
  expect(error.message).toMatch(/refused access.*has expired\n.*TEMPORAL_API_KEY/);
  expect(error.message).not.toContain('key-of-the-team');
  expect(keysSeen).toEqual(['Bearer key-of-the-team']);
});
