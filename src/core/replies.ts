// What a person says to a run, on the terminal or on GitHub.

/** In characters. A reply travels in the workflow's history. */
export const maxReplyLength = 20_000;

/** In characters, for all the messages of one run. Every stage's input holds them. */
export const maxToldLength = 40_000;

/** Starts each of the user's messages in an agent's conversation. */
export const toldHeading = '# A message from the requester';

export const pausedOnRequest = 'You asked it to pause.';

export function fitsInHistory(told: string[]): boolean {
  return told.join('').length <= maxToldLength;
}

export function isYes(reply: string): boolean {
  return /^(y|yes|ok|okay|approved?|lgtm)[.!]?$/i.test(reply);
}
