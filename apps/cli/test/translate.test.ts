import { beforeAll, expect, test } from 'vitest';
import { rowsOf, scratch } from './harness.js';

const { output, write } = scratch();

beforeAll(() => {
  write('pairs.fr', 'Le vote est clos.\nLe débat est ouvert.\nLe vote est ouvert.\n');
  write('pairs.en', 'The vote is closed.\nThe debate is open.\nThe vote is open.\n');
});

test('translate gives one line for each line', () => {
  output('translate train pairs.fr pairs.en --langs fr,en -o model.safetensors --method phrase:beam=20');
  const lines = '\ufeffLe débat est clos.\r\n\r\nLe\u2028Zola est ouvert.';
  expect(output('translate text - -m model.safetensors', lines)).toBe(
    'The debate is closed.\n\nThe Zola is open.\n',
  );
  expect(rowsOf(output('translate evaluate pairs.fr pairs.en -m model.safetensors'))).toMatchObject([
    { bleu: '100' },
    { bleu: '100' },
  ]);
}, 60_000);

test('lexicon writes words or phrases', () => {
  const rows = rowsOf(output('lexicon pairs.fr pairs.en --langs fr,en'));
  expect(rows.find(({ source }) => source === 'vote')).toMatchObject({ target: 'vote' });
  expect(output('lexicon pairs.fr pairs.en --langs fr,en --phrases')).toContain('le vote ||| the vote ||| ');
}, 60_000);
