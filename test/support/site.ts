import { submit } from './model-server.ts';

export const home = 'http://localhost:4310/';

export const formatPage = (script = '') =>
  `<!doctype html><h1>Rooms</h1><button onclick="this.textContent = 'Booked'">Book</button><script>${script}</script>\n`;

/** A server of one page. It reads the page as it starts, and counts the requests for /count. */
export const site = {
  'index.html': formatPage(),
  'server.cjs': `const page = require('node:fs').readFileSync('index.html');
let count = 0;
require('node:http').createServer(({ url }, response) => {
  if (url === '/count') return response.end('count ' + ++count);
  const status = { '/': 200, '/me': 401 }[url] ?? 404;
  response.writeHead(status, { 'content-type': 'text/html' }).end(status === 200 ? page : 'No');
}).listen(4310, () => console.log('Serving'));
`,
};

export const smokeCheck = (more = { start: 'node server.cjs', pages: [home] }) => [
  submit({ summary: 'Check the server', command: 'node --check server.cjs', ...more }),
];
