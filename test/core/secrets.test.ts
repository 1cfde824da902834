import { findSecretInUrl } from '../../src/core/secrets.ts';

test.each([
  ['https://ada:hunter2hunter2@example.com/store.git', 'hunter2hunter2'],
  ['https://ghp_0123456789abcdefghij@example.com/store.git', 'ghp_0123456789abcdefghij'],
  ['ssh://deployer@example.com/store.git', undefined],
  ['git@example.com:team/store.git', undefined],
  ['/srv/store.git', undefined],
])('the secret in %s is %s', (address, secret) => {
  expect(findSecretInUrl(address)).toBe(secret);
});
