// What a person says to a paused run, on the terminal or on GitHub.

/** In characters. A reply travels in the workflow's history. */
export const maxReplyLength = 20_000;

export function isYes(reply: string): boolean {
  return /^(y|yes|ok|okay|approved?|lgtm)[.!]?$/i.test(reply);
}
