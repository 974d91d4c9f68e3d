import { fileURLToPath } from 'node:url';
import { writeNpy } from '@isogloss/formats';
import { beforeAll, expect, test } from 'vitest';
import { parseLanguages, parseSettings, parseTrials } from '../src/parse-values.js';
import { demoPairs, jsonLines, rowsOf, scratch } from './harness.js';

const { path, run, output, write } = scratch();

const MODEL = fileURLToPath(
  new URL('../../../packages/pipeline/test/fixtures/stored-v1/model-spelling.safetensors', import.meta.url),
);

beforeAll(async () => {
  write('pair.tsv', 'source\ttarget\nOpen the valve.\tOuvrez la vanne.\n');
  write('pairs.jsonl', jsonLines(demoPairs(0, 100)));
  await writeNpy(path('one.npy'), { kind: 'dense', rows: 1, columns: 2, values: Float32Array.of(1, 2) });
});

test('lists that PowerShell has joined with spaces mean the same', () => {
  expect(parseLanguages('en fr')).toEqual(parseLanguages('en, fr'));
  expect(parseSettings('source=Old text target=New text', String)).toEqual({
    source: 'Old text',
    target: 'New text',
  });
  expect(parseTrials('lambda=0.3 0.9')).toEqual({ lambda: [0.3, 0.9] });
});

test('whatever a command ignores or guesses gets a note', () => {
  const words = 'score pair.tsv --seed 1 --seed 2 --threads 1 --threads 1 --source-vectors one.npy -o s.foo';
  expect(
    run([...words.split(' '), '-m', MODEL])
      .stderr.trimEnd()
      .split('\n'),
  ).toEqual([
    '--seed takes one value, and was given 2. Only the last counts.',
    expect.stringMatching(/^The vectors are ignored/),
    expect.stringMatching(/^No format goes by \.foo, so s\.foo is written as TSV/),
  ]);
});

test("a flag of the papers' methods says that it changes the method, and --tune what it chose", () => {
  const { stderr } = run(
    'train pairs.jsonl --langs en,es -o m --tune lambda=0.5 --dictionary pair.tsv --threads 1',
  );
  expect(stderr).toMatch(/the method is cca.*Chose lambda = 0\.5.*dictionary is ignored/s);
});

test('a flag that depends on another says so', () => {
  expect(run('segments pair.tsv --langs en,fr --reverse-dictionary').stderr).toMatch(
    /no effect without --dictionary/,
  );
});

test('search says which queries found nothing, and marks the hits that rest on spelling', () => {
  write('pages.txt', 'Le chat voit Québec\nUn chien à Oslo\n');
  write('queries.txt', 'Québecs\nzzqx\nOslo\n');
  const { stdout, stderr } = run([
    ...'search pages.txt --queries queries.txt --evidence -m'.split(' '),
    MODEL,
  ]);
  expect(rowsOf(stdout).map((row) => [row.query_id, row.evidence])).toEqual([
    ['1', 'spelling'],
    ['3', 'words'],
  ]);
  expect(stderr).toMatch(/Nothing matches 1 of the queries: 2\.\nOnly spelling is behind 1 of the 2 hits/);
});

test('every --dictionary is read', () => {
  write('words.txt', 'valve vanne\n');
  const { status, stderr } = run(
    'segments pair.tsv --langs en,fr --dictionary gone.txt --dictionary words.txt',
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('gone.txt')]);
});

test.each([
  ['run.trec', 'qrels.txt', ' '],
  ['run.tsv', 'qrels.tsv', '\t'],
])('--gold scores %s against %s, without what was judged not relevant', (result, gold, gap) => {
  write(result, '11 Q0 501 1 0.9 x\n12 Q0 502 1 0.8 x\n'.replaceAll(' ', gap));
  write(gold, '11 0 501 1\n12 0 502 0\n12 0 503 2\n'.replaceAll(' ', gap));
  expect(rowsOf(output(`evaluate ${result} --gold ${gold}`))).toMatchObject([{ correct: '1', gold: '2' }]);
});
