import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { packageRoot } from '../../src/core/paths.ts';

const services = Object.values(
  parse(readFileSync(join(packageRoot, 'docker-compose.temporal.yml'), 'utf8')).services,
);

test('every image is pinned to a version', () => {
  expect(
    services.map((service) => service.image).filter((image) => !/:\d+\.\d+/.test(image)),
  ).toEqual([]);
});

test('only the cluster and its Web UI are published, on loopback, where troupe looks for them', () => {
  expect(services.flatMap((service) => service.ports ?? [])).toEqual([
    '127.0.0.1:7233:7233',
    '127.0.0.1:8233:8080',
  ]);
});
