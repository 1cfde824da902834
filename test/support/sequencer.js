const slowestFirst = [
  /e2e\/cluster|dishonest\.|other-runners|install\/languages/,
  /package\/|runners\/(projects|repositories)/,
  /e2e\//,
  /github\/|web\/|install\/|setup|bench\/|workflows\/|runs\/|registry\/|verify\/|embedded-server/,
  /./,
];

/** Starts the long files first, so that none is left running alone at the end. Jest's own order needs an earlier run's timings. */
export default class Sequencer {
  sort(tests) {
    const rank = ({ path }) => slowestFirst.findIndex((pattern) => pattern.test(path));
    return tests.toSorted((a, b) => rank(a) - rank(b));
  }

  cacheResults() {}
}
