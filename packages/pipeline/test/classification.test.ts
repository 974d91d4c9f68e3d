import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext } from '@isogloss/core';
import { samplePairs } from '@isogloss/core/testing';
import {
  findTopics,
  loadClassifier,
  saveClassifier,
  summarizeDocuments,
  train,
  trainClassifier,
} from '@isogloss/pipeline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { arrangePairs } from '../src/tasks/classification/labelled-pairs.js';

const languages = { source: 'en', target: 'fr' };
const [pairs, heldOut] = [samplePairs(90), samplePairs(24, 1)];

function listening(more = {}) {
  const notes = [];
  return {
    notes,
    options: { languages, context: { ...defaultContext, note: (note) => notes.push(note) }, ...more },
  };
}

describe('a classifier', () => {
  test('holds out no pair that it also trains on', () => {
    const { train: kept, dev } = arrangePairs([...pairs, ...pairs], [], defaultContext);
    expect([kept.length + dev.length, dev.length > 0]).toEqual([2 * pairs.length, true]);
    expect(dev.filter((pair) => kept.includes(pair))).toEqual([]);
  });

  test('learns from few labels, and predicts the same from its file', async () => {
    const odd = (label) => (label === 'topic0' ? '__proto__' : label);
    const few = pairs.map((pair, at) => ({ ...pair, label: at < 36 ? odd(pair.label) : undefined }));
    const classifier = await trainClassifier(few, listening().options);
    const targets = heldOut.map(({ target }) => target);
    const predictions = await classifier.predict(targets, 'target');
    expect(predictions.filter(({ label }, at) => label === odd(heldOut[at].label)).length).toBeGreaterThan(
      21,
    );
    expect(classifier.describe()).toMatchObject({
      'labelled pairs': 30,
      'unlabelled pairs': 54,
      'dev pairs': 6,
    });

    const folder = await mkdtemp(join(tmpdir(), 'classifier-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await saveClassifier(classifier, join(folder, 'saved'));
    const loaded = await loadClassifier(join(folder, 'saved'));
    expect(await loaded.predict(targets, 'target')).toEqual(predictions);
  });

  test('depends neither on the order of the pairs nor on the threads', async () => {
    const method = { name: 'svm-2k', c: 2, d: 0.1, epsilon: 0.5, draws: 2 };
    const first = await trainClassifier(pairs, listening({ method }).options);
    const second = await trainClassifier(pairs.toReversed(), { languages, method });
    expect(await second.predictPairs(heldOut)).toEqual(await first.predictPairs(heldOut));
    expect(second.describe()).toEqual(first.describe());
  });

  test('says when there is one class, no label, or no text on a side', async () => {
    const attempt = (change) =>
      trainClassifier(
        pairs.map((pair) => ({ ...pair, ...change })),
        listening().options,
      );
    await expect(attempt({ label: 'all' })).rejects.toThrow('The only label in the training pairs is "all"');
    await expect(attempt({ label: ' ' })).rejects.toThrow('No training pair has a label');
    await expect(attempt({ target: '' })).rejects.toThrow('no fr words to learn from');
  });

  test('notes a label that training never saw, and counts it as an error', async () => {
    const strange = heldOut.map((pair, at) => (at < 6 ? { ...pair, label: 'new' } : pair));
    const { notes, options } = listening({ method: 'svm', dev: strange });
    const { both } = await (await trainClassifier(pairs, options)).evaluate(strange);
    expect(both.accuracy).toBe(0.75);
    expect(notes).toEqual([
      expect.stringMatching(/6 pairs .* \("new"\).* tuning/),
      expect.stringMatching(/count as errors/),
    ]);
  });

  test('judges a pair with a missing side by the other, and notes one with neither', async () => {
    const { notes, options } = listening({ method: 'svm' });
    const classifier = await trainClassifier(pairs, options);
    const { text } = heldOut[0].source;
    const [half, blank] = await classifier.predictPairs([
      { source: text, target: '' },
      { source: '', target: '' },
    ]);
    expect([half]).toEqual(await classifier.predict([text], 'source'));
    expect(blank.score).toBeCloseTo(1 / 6);
    expect(notes).toEqual([expect.stringContaining('1 of 2 items had no en or fr word')]);
  });
});

describe('topics', () => {
  const topicOfWord = ({ word }) => `topic${Math.floor(Number(word.slice(2)) / 10)}`;
  const labelOf = ({ id }) => pairs.find((pair) => pair.id === id).label;

  test("pair one language's words with the other's documents", async () => {
    const topics = await findTopics(pairs, listening({ count: 3, side: 'target' }).options);
    expect(topics).toHaveLength(3);
    for (const { words, documents, closest } of topics) {
      expect(words[0].word).toMatch(/^fr/);
      expect(documents[0]).toMatchObject({ text: expect.stringMatching(/^en/), weight: 1 });
      expect([documents[0], closest[0]].map(labelOf)).toEqual(Array(2).fill(topicOfWord(words[0])));
    }
  });

  test('sum up new documents', async () => {
    const { notes, options } = listening();
    const [known, unknown] = await summarizeDocuments(['fr21 fr22 fr25', 'nothing'], pairs, options);
    expect(topicOfWord(known.words[0])).toBe('topic2');
    expect(unknown.words).toEqual([]);
    expect(notes).toEqual([expect.stringContaining('1 document had no fr word')]);
  });
});

test('the method kcca shows its bound beside the held-out error', async () => {
  const { notes, options } = listening({ method: 'kcca' });
  const described = Object.keys((await train(pairs, options)).describe()).join();
  expect(described).toMatch(/held-out error.*generalisation bound/);
  expect(notes).toContainEqual(expect.stringContaining('generalisation bound'));
});
