import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defaultContext } from '@isogloss/core';
import { readDictionary, writeTable } from '@isogloss/formats';
import {
  evaluateTranslator,
  learnLexicon,
  learnPhrases,
  lexiconTable,
  loadTranslator,
  mosesLines,
  saveTranslator,
  standardRegistry,
  type TranslationModel,
  trainTranslator,
} from '@isogloss/pipeline';
import { createTeam } from '@isogloss/threads';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { translateTask } from '../src/experiments/tasks/translate.js';

const entries = (text) => text.split(', ').map((entry) => entry.split('='));
const NOUNS = entries('chat=cat, chien=dog, train=train, livre=book, mur=wall, __proto__=constructor');
const ADJECTIVES = entries('noir=black, vert=green, lent=slow, belge=Belgian');
const VERBS = entries('tombe=falls, brille=shines, attend=waits');
const all = NOUNS.flatMap((noun) =>
  VERBS.flatMap((verb) => [
    { source: `Le ${noun[0]} ${verb[0]} !`, target: `The ${noun[1]} ${verb[1]}!` },
    ...ADJECTIVES.map(([fr, en]) => ({
      source: `Le ${noun[0]} ${fr} ${verb[0]}.`,
      target: `The ${en} ${noun[1]} ${verb[1]}.`,
    })),
  ]),
);
const isUnseen = ({ source }) => /chat belge|mur noir/.test(source);
const [pairs, unseen] = [all.filter((pair) => !isUnseen(pair)), all.filter(isUnseen)];
const languages = { source: 'fr', target: 'en' };
const folder = mkdtempSync(join(tmpdir(), 'isogloss-'));
const notes = [];
const context = { ...defaultContext, note: (note) => notes.push(note) };

afterAll(() => rmSync(folder, { recursive: true }));

describe('a trained translator', () => {
  let model: TranslationModel;
  beforeAll(async () => {
    model = await trainTranslator(pairs, { languages, context });
  }, 60_000);

  test('swaps words, and restores case and punctuation', async () => {
    expect(await model.translate(unseen.map(({ source }) => source))).toEqual(
      unseen.map(({ target }) => target),
    );
    expect((await evaluateTranslator(model, unseen)).map(({ bleu }) => bleu)).toEqual([100, 100]);
  });

  test('copies unknown words and says how many, and keeps empty lines', async () => {
    expect(await model.translate(['', 'Le McZola tombe !', ' \t'])).toEqual(['', 'The McZola falls!', '']);
    expect(notes.at(-1)).toBe('Copied 1 unknown word, of 3.');
  });

  test('notices text in the other language', async () => {
    await model.translate(unseen.map(({ target }) => target));
    expect(notes.at(-1)).toContain('Is the text in fr?');
  });

  test('splits a long line, and loses none of it', async () => {
    const [stopped, endless] = await model.translate(['Le chien tombe ! '.repeat(40), 'Zola '.repeat(300)]);
    expect(stopped).toBe('The dog falls! '.repeat(40).trim());
    expect(endless).toBe('Zola '.repeat(300).trim());
  });

  test('opens whole after saving, and refuses a cut file', async () => {
    const path = join(folder, 'model.safetensors');
    await saveTranslator(model, path);
    const loaded = await loadTranslator(path, { context });
    expect(loaded.describe()).toEqual(model.describe());
    expect(await loaded.translate(['le __proto__ belge attend.'])).toEqual([
      'the Belgian constructor waits.',
    ]);
    writeFileSync(path, readFileSync(path).subarray(0, -10));
    await expect(loadTranslator(path, { context })).rejects.toThrow(path);
  });

  test('refuses a bare string', () => expect(model.translate('Le chat')).rejects.toThrow('array'));
});

test.each(['phrase', 'mmr'])(
  '%s saves the same file for any order of pairs and number of threads',
  { timeout: 60_000 },
  async (method) => {
    const team = createTeam({ threads: 2 });
    const [dev, rest] = [0, 1].map((isRest) => all.filter((_, k) => Math.sign(k % 4) === isRest));
    const saved = async (given, run) => {
      const path = join(folder, `${method}.safetensors`);
      const model = await trainTranslator(given, { languages, method, dev, context: run });
      await saveTranslator(model, path);
      return [readFileSync(path).toString('base64'), await model.translate(dev.map(({ source }) => source))];
    };
    expect(await saved(rest.toReversed(), { ...context, team })).toEqual(await saved(rest, context));
    team.close();
  },
);

test('training says what it leaves out, and refuses what it cannot use', async () => {
  const options = { languages, method: 'word', context };
  const long = { source: 'mot '.repeat(101), target: 'word' };
  await trainTranslator([...pairs, long, { source: '', target: 'x' }], {
    ...options,
    dev: pairs.slice(0, 3),
  });
  expect(notes.slice(-2)).toEqual([
    expect.stringContaining('2 training pairs'),
    expect.stringContaining('3 dev pairs'),
  ]);
  await expect(trainTranslator([long], options)).rejects.toThrow('--segments');
  await expect(trainTranslator(pairs, { ...options, method: 'neural' })).rejects.toThrow('mmr-fsm');
  await expect(trainTranslator(pairs, { ...options, method: { name: 'mmr', c: 0 } })).rejects.toThrow('"c"');
});

test.each(['combined', 'phrase', 'ridge', 'mmr', 'mmr-fsm', 'word'])(
  '%s learns from one pair',
  async (method) => {
    const model = await trainTranslator([{ source: 'Oui', target: 'Yes' }], { languages, method, context });
    expect(await model.translate(['Oui'])).toEqual(['Yes']);
  },
);

test('a written lexicon reads back with both probabilities', async () => {
  const lexicon = await learnLexicon(pairs, { languages, context });
  expect(lexicon.target[lexicon.source.indexOf('chat')]).toBe('cat');
  const output = join(folder, 'lexicon.tsv');
  await writeTable(lexiconTable(lexicon, languages), { output });
  const read = await readDictionary(output, { languages });
  expect([read.source, read.target]).toEqual([lexicon.source, lexicon.target]);
  for (const column of ['targetGivenSource', 'sourceGivenTarget']) {
    expect([...read[column]]).toEqual([...lexicon[column]].map((value) => expect.closeTo(value, 4)));
  }
});

test('the phrase table has the swapped phrases', async () => {
  const lines = [...mosesLines(await learnPhrases(pairs, { languages, context }))];
  expect(lines).toContainEqual(
    expect.stringMatching(/^chat noir \|\|\| black cat \|\|\| .* 0-1 1-0 \|\|\| 3 3 3$/),
  );
});

test('the experiment task filters to frequent words, and measures samples', async () => {
  const rare = { source: 'Le zèbre tombe !', target: 'The zebra falls!' };
  const asPairs = (given) =>
    given.map(({ source, target }) => ({ source: { text: source }, target: { text: target } }));
  const settings = {
    method: 'word',
    frequentWords: { above: 2, pairs: 70 },
    samples: { count: 2, pairs: 3 },
  };
  const cell = {
    train: asPairs(pairs),
    validation: [],
    test: asPairs([rare, ...unseen]),
    languages,
    context,
  };
  const output = await translateTask.run({
    ...cell,
    registry: standardRegistry,
    settings: translateTask.resolve(settings, standardRegistry),
  });
  expect(output.details).toMatchObject({ 'training pairs': 70, 'test pairs': 6 });
  const ratios = translateTask.measure(output).filter(({ metric }) => metric === 'length ratio');
  expect(ratios.map(({ part, value }) => [part, value])).toEqual([
    ['sample 1', 1],
    ['sample 2', 1],
  ]);
});
