import { Client, Connection } from '@temporalio/client';
import { readServerRecord } from './crashes.ts';

export async function withClient(world, work) {
  const connection = await Connection.connect({
    address: `127.0.0.1:${readServerRecord(world).port}`,
  });
  return work(new Client({ connection })).finally(() => connection.close());
}

/** A run's history as it is stored, in which payloads can be read as text. */
export async function readHistory(world, id) {
  const history = await withClient(world, (client) => client.workflow.getHandle(id).fetchHistory());
  return Buffer.concat(
    history.events.map((event) => event.constructor.encode(event).finish()),
  ).toString('latin1');
}
