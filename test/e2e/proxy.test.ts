import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { slow } from '../support/slow.ts';
import { team } from '../support/team.ts';
import { useWorld } from '../support/troupe.ts';

const world = useWorld();

slow(test)(
  'a model is reached through the proxy in the environment, unless it is on this machine',
  async () => {
    const model = await world.model(team());
    const tunnels = new Set();
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.add(url);
      const upstream = connect(Number(new URL(model.url).port), '127.0.0.1');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      for (const end of [socket, upstream]) end.on('error', () => end.destroy());
      socket.pipe(upstream).pipe(socket);
    });
    await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');

    for (const address of [model.url, 'http://model.invalid/v1']) {
      const env = {
        OPENAI_BASE_URL: address,
        http_proxy: `127.0.0.1:${proxy.address().port}`,
        no_proxy: '',
      };
      await world.troupe(['run', 'Add numbers'], {
        cwd: world.folder({ 'pipeline.yaml': 'stages: [pm]\n' }),
        model,
        env,
      });
    }
    expect(model.requests).toHaveLength(2);
    expect([...tunnels]).toEqual(['model.invalid:80']);
  },
);
