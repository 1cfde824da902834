import { request } from 'node:http';
import { loopback } from './ports.ts';

const tenYears = `${10 * 365 * 24 * 3600}s`;

/**
 * Makes the server keep finished runs for ten years, and returns whether it accepted that. `fetch`
 * takes longer to load than the whole supervisor.
 */
export function raiseRetention(port: number): Promise<boolean> {
  const path = '/api/v1/namespaces/default/update';
  return new Promise((resolve) => {
    request({
      host: loopback,
      port,
      path,
      method: 'POST',
      agent: false,
      signal: AbortSignal.timeout(5000),
    })
      .on('response', (response) => resolve(response.resume().statusCode === 200))
      .on('error', () => resolve(false))
      .end(JSON.stringify({ config: { workflowExecutionRetentionTtl: tenYears } }));
  });
}
