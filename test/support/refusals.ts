/** A reply for `team` that answers with an HTTP error. */
export function refuse(code, message, headers) {
  return (_, response) =>
    void response.writeHead(code, headers).end(JSON.stringify({ error: { message } }));
}
