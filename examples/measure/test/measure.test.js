import { checkPlugin } from '@isogloss/core/testing';
import { createBatch, tfidf } from '@isogloss/corpus';
import { scoreWords } from '@isogloss/measures';
import { expect, test } from 'vitest';
import { cognates, jaccard } from '../src/index.js';

function wordData(language, texts) {
  const batch = createBatch(
    texts.map((text, index) => ({ id: `${index}`, text })),
    { language },
  );
  const vectorizer = tfidf.create().fit([batch]);
  return { terms: vectorizer.terms, counts: vectorizer.count(batch), weights: vectorizer.transform(batch) };
}

const rows = wordData('en', ['red house', 'red parliament', 'house']);
const columns = wordData('fr', ['maison rouge', 'parlement rouge', 'maison']);

function scoresOf(plugin, term) {
  const measure = { plugin, options: {} };
  const { indices, scores } = scoreWords(measure, { rows, columns, monolingual: false }).row(
    rows.terms.indexOf(term),
  );
  return Object.fromEntries(Array.from(indices, (column, at) => [columns.terms[column], scores[at]]));
}

test.each([jaccard, cognates])('$name conforms', (plugin) => checkPlugin(plugin));

test('jaccard scores the words that occur together', () => {
  expect(scoresOf(jaccard, 'red')).toEqual({ rouge: 1, parlement: 1 / 2, maison: 1 / 3 });
});

test('cognates scores the words that start alike', () => {
  expect(scoresOf(cognates, 'parliament')).toEqual({ parlement: 1 / 2 });
});
