import { githubPublisher } from '../github/publisher.ts';
import type { FrontEnd } from '../runs/session.ts';
import { printNotice } from './output.ts';

/** The command line as a front end of runs/. */
export const terminal: FrontEnd = {
  notify: printNotice,
  publisher: githubPublisher,
  // On a terminal, instant replies would flash past before anyone could read the view.
  demoDelayMilliseconds: process.stderr.isTTY ? 600 : 0,
};
