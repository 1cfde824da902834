const span = 3000;
const longestPeriod = span / 3;
const checkEvery = 200;

/** Returns a check for a growing text. A small model that starts to repeat itself goes on until its window is full. */
export function watchForLoops(): (text: string) => boolean {
  let nextCheck = span;
  return (text) => {
    if (text.length < nextCheck) return false;
    nextCheck = text.length + checkEvery;
    // Loops often count as they go: test_1, test_2, …
    const tail = text.slice(-span).replace(/\d+/g, '0');
    for (let period = 1; period <= Math.min(longestPeriod, tail.length / 3); period++) {
      if (tail.startsWith(tail.slice(period))) return true;
    }
    return false;
  };
}
