import { defaultContext, seededRandom } from '@isogloss/core';
import { expect, test } from 'vitest';
import { lineUpSentences } from '../src/align/sentence-task.js';

test('pairs that are read in batches each get their own evidence back', () => {
  const random = seededRandom(1);
  const sentence = () => `Item ${Array.from({ length: 4 }, () => 100 + random.integer(900)).join(' ')}.`;
  const texts = Array.from({ length: 15_001 }, (_, at) => {
    const sentences = (count) => Array.from({ length: count }, sentence).join('\n');
    return { source: sentences(1 + (at % 3)), target: sentences(1 + (Math.floor(at / 7) % 2)) };
  });
  const found = lineUpSentences(texts, {
    languages: { source: 'en', target: 'fr' },
    context: defaultContext,
  });
  expect(found.map(({ sentences }) => sentences)).toEqual(
    texts.map(({ source, target }) => ({
      source: source.split('\n').length,
      target: target.split('\n').length,
    })),
  );
});
