/* eslint-disable @typescript-eslint/no-require-imports */
// Carries a server's ports from its sandbox to others, through a Unix socket for each port.
// Usage: bridge.cjs expose|reach FOLDER PORT…  It prints a line once the command may start.
const { connect, createServer } = require('node:net');

const [side, folder, ...ports] = process.argv.slice(2);
// A socket's whole path would be too long.
process.chdir(folder);

function createForwarder(target) {
  return createServer({ allowHalfOpen: true }, (client) => {
    const server = connect({ ...target, allowHalfOpen: true });
    client.on('error', () => server.destroy()).pipe(server);
    server.on('error', () => client.destroy()).pipe(client);
  });
}

/** Makes the port's socket once the server listens, which is how troupe knows that it does. */
function expose(port, hosts = ['127.0.0.1', '::1']) {
  const target = { port: Number(port), host: hosts[0] };
  const probe = connect(target, () => {
    probe.destroy();
    createForwarder(target).listen(`./${port}`);
  }).on('error', () => setTimeout(expose, 25, port, hosts.toReversed()));
}

function reach(port, host) {
  return new Promise((resolve) => {
    createForwarder({ path: `./${port}` })
      .on('error', resolve)
      .listen(Number(port), host, resolve);
  });
}

const opening = ports.flatMap((port) =>
  side === 'expose' ? expose(port) : [reach(port, '127.0.0.1'), reach(port, '::1')],
);
Promise.all(opening).then(() => process.stdout.write('ready\n'));
