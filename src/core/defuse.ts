const closingWord = /(?<![a-z\d])(close[sd]?|fix(?:e[sd])?|resolve[sd]?)/;
const markup = /[\s:*_~`\\<>([]{0,20}(?:\[[^\]\n]{1,200}\]\()?/;
const issueReference =
  /(?:[\w.-]{1,40}\/[\w.-]{1,100})?(?:#[\d&]|&num;|&#)|gh-\d|https?:\/\/\S{1,200}\/(?:issues|pull)\/\d/;
const closing = new RegExp(
  `${closingWord.source}(?=${markup.source}(?:${issueReference.source}))`,
  'gi',
);
const mention = /(?<![a-z\d])(@|&commat;|&#0*64;|&#x0*40;)(?=[a-z\d&])/gi;

/** Keeps GitHub from acting on a text. It acts on bodies, titles and commit messages: "fixes #12" closes an issue, and "@name" notifies a person or a team. */
export function defuse(text: string): string {
  return text.replaceAll(closing, '$1 part of').replaceAll(mention, '$1\u200B');
}
