import { seededRandom } from '@isogloss/core';

/** Sentences of a made-up language, and their word-for-word translations. `shared` words are spelt alike. */
export function sentencesOf(count, { shared = 0.3, seed = 1, words } = {}) {
  const random = seededRandom(seed);
  const spell = (word, letters) =>
    [...(word * 7919 + 20_000).toString(13)]
      .reverse()
      .map((digit) => letters[Number.parseInt(digit, 13)])
      .join('');
  return Array.from({ length: count }, () => {
    const drawn = Array.from({ length: words ?? 4 + random.integer(10) }, () =>
      Math.floor(Math.max(300, count) ** random.uniform()),
    );
    const inLetters = (letters) =>
      `${drawn.map((word) => spell(word, word % 10 < 10 * shared ? 'ABCDEFGHIJKLM' : letters)).join(' ')}.`;
    return { source: inLetters('ABCDEFGHIJKLM'), target: inLetters('NOPQRSTUVWXYZ') };
  });
}

export const joined = (sentences, between = '\n') => ({
  source: sentences.flatMap(({ source }) => source ?? []).join(between),
  target: sentences.flatMap(({ target }) => target ?? []).join(between),
});
export const textsOf = (pairs) => pairs.map(({ source, target }) => ({ source, target }));
export const withGaps = (sentences) =>
  sentences.map((pair, at) =>
    at % 7 === 2 ? { source: pair.source } : at % 7 === 5 ? { target: pair.target } : pair,
  );
export const shareFound = (pairs, sentences) => {
  const found = new Set(pairs.map(({ source, target }) => source + target));
  const wanted = sentences.filter(({ source, target }) => source && target);
  return wanted.filter(({ source, target }) => found.has(source + target)).length / wanted.length;
};
