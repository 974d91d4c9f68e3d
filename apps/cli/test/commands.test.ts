import { readdirSync, readFileSync, statSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { demoPairs, jsonLines, rowsOf, scratch } from './harness.js';

const { folder, path, run, output, write, read } = scratch();
const [training, held] = [demoPairs(0, 120), demoPairs(120, 150)];

beforeAll(() => {
  write('train.jsonl.gz', gzipSync(jsonLines(training)));
  write('held.jsonl', jsonLines(held));
  write('en.jsonl', jsonLines(held.map(({ id, source }) => ({ id, text: source }))));
  write('es.jsonl', jsonLines(held.map(({ id, target }) => ({ id, text: target }))));
  output('train train.jsonl.gz --langs en,es -o model.safetensors');
});

describe('with a model', () => {
  test('align lists pairs best first, and evaluate scores them against the truth', () => {
    output('align en.jsonl es.jsonl -m model.safetensors --all-paired -o pairs.tsv');
    const scores = rowsOf(read('pairs.tsv')).map(({ score }) => Number(score));
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    write('gold.tsv', held.map(({ id }) => `${id}\t${id}\n`).join(''));
    expect(rowsOf(output('evaluate pairs.tsv --gold gold.tsv'))).toMatchObject([{ f1: '1', found: '30' }]);
  });

  test('search reads a pipe, and an index gives the same', () => {
    const found = output('search - --queries en.jsonl -m model.safetensors --top 2', read('es.jsonl'));
    expect(rowsOf(found)[0]).toMatchObject({ query_id: held[0].id, document_id: held[0].id, rank: '1' });
    output('index es.jsonl -m model.safetensors -o es.index');
    expect(output('search es.index --queries en.jsonl -m model.safetensors --top 2')).toBe(found);
    expect(output('inspect es.index')).toContain('documents\t30');
  });

  test('index --add-to may write over the index that it adds to', () => {
    write('more.jsonl', jsonLines([{ id: 'more', text: 'Abra la tabla.' }]));
    output('index es.jsonl -m model.safetensors -o growing.index');
    output('index more.jsonl -m model.safetensors --add-to growing.index -o growing.index');
    expect(output('inspect growing.index')).toContain('documents\t31');
  });

  test('search --reverse asks in the target language', () => {
    const { stdout, stderr } = run(
      'search en.jsonl --queries es.jsonl -m model.safetensors --top 1 --reverse',
    );
    expect(rowsOf(stdout).map((row) => row.document_id)).toEqual(held.map(({ id }) => id));
    expect(stderr).toBe('');
  });

  test('search --exact gives a large collection the hits of its halves, which are scored in full', () => {
    const words = training.flatMap(({ target }) => target.split(/\s+/));
    const texts = Array.from({ length: 4200 }, (_, id) => ({ id, text: words.slice(id, id + 60).join(' ') }));
    write('queries.jsonl', jsonLines(held.map(({ source }) => ({ text: source }))));
    const hitsIn = (documents, flags = '') => {
      write('many.jsonl', jsonLines(documents));
      return rowsOf(
        output(`search many.jsonl --queries queries.jsonl -m model.safetensors --top 32${flags}`),
      );
    };
    const ofHalves = [...hitsIn(texts.slice(0, 2100)), ...hitsIn(texts.slice(2100))];
    const bestOf = (hits) =>
      held.flatMap((_, query) =>
        hits
          .filter((hit) => Number(hit.query_id) === query + 1)
          .map(({ score }) => Number(score))
          .sort((a, b) => b - a)
          .slice(0, 32),
      );
    const best = bestOf(ofHalves);
    expect(best).toHaveLength(32 * held.length);
    expect(bestOf(hitsIn(texts, ' --exact'))).toEqual(best.map((score) => expect.closeTo(score, 4)));
  });

  test("explain's rows add up to score's", () => {
    const [{ id, score }] = rowsOf(output('score held.jsonl -m model.safetensors'));
    const rows = rowsOf(output('explain held.jsonl -m model.safetensors')).filter((row) => row.id === id);
    expect(rows.reduce((sum, row) => sum + Number(row.score), 0)).toBeCloseTo(Number(score), 3);
    expect(rows.some((row) => row.source_term !== '' && row.target_term !== '')).toBe(true);
  });

  test('evaluate reports both ways', () => {
    expect(rowsOf(output('evaluate held.jsonl -m model.safetensors'))).toMatchObject([
      { from: 'en', to: 'es', accuracy: '1', pool: '30' },
      { from: 'es', to: 'en', accuracy: '1', pool: '30' },
    ]);
  });

  test("embed writes vectors that align takes as the user's own", () => {
    output('embed en.jsonl --side source -m model.safetensors -o en.npy');
    output('embed es.jsonl --side target -m model.safetensors -o es.npy');
    // These texts share nothing, so only the vectors can pair them.
    const masked = (stem) => jsonLines(held.map(({ id }, at) => ({ id, text: stem + stem[0].repeat(at) })));
    write('x.jsonl', masked('xyx'));
    write('k.jsonl', masked('kok'));
    write('vectors.yaml', 'signals: [vectors]');
    const vectors = '--source-vectors en.npy --target-vectors es.npy';
    output(`train x.jsonl k.jsonl --langs en,es --config vectors.yaml ${vectors} -o vectors.safetensors`);
    const rows = rowsOf(output(`align x.jsonl k.jsonl -m vectors.safetensors --all-paired ${vectors}`));
    expect(rows.filter((row) => row.source_id === row.target_id)).toHaveLength(30);
    write('one.jsonl', '{"text":"one"}');
    expect(run('align one.jsonl es.jsonl -m model.safetensors --source-vectors en.npy').stderr).toContain(
      'en.npy has 30 rows, for 1 record',
    );
  });
});

test('align pairs up two folders with no model, and saves what it learnt', () => {
  for (const [at, { source, target }] of held.slice(0, 8).entries()) {
    write(`english/${at}.txt`, source);
    write(`spanish/${7 - at}.txt`, target);
  }
  const rows = rowsOf(output('align english spanish --langs en,es --save-model learnt.safetensors'));
  expect(rows.map((row) => Number.parseInt(row.source_id, 10) + Number.parseInt(row.target_id, 10))).toEqual(
    Array(8).fill(7),
  );
  expect(output('inspect learnt.safetensors')).toContain('languages\ten,es');
});

test('--config names the signals, and --dictionary gives them their words', () => {
  write('dictionary.yaml', 'signals: [dictionary]');
  write('words.txt', 'table tabla\nchart gráfico\nfile archivo\ntext texto\n');
  output(
    'train train.jsonl.gz --langs en,es --config dictionary.yaml --dictionary words.txt -o words.safetensors',
  );
  expect(output('inspect words.safetensors')).not.toMatch(/spelling|lexicon/);
  write('two.txt', 'el archivo\nla tabla\n');
  expect(rowsOf(output('search two.txt --query table -m words.safetensors'))).toMatchObject([
    { document_id: '2' },
  ]);
});

test('classify learns labels, and its evaluation agrees with its predictions', () => {
  output('classify train train.jsonl.gz --langs en,es --method svm -o classifier.safetensors');
  const predicted = rowsOf(output('classify predict es.jsonl --side target -m classifier.safetensors'));
  const accuracy = predicted.filter(({ label }, at) => label === held[at].label).length / held.length;
  const commonest = Math.max(
    ...held.map(({ label }) => held.filter((other) => other.label === label).length),
  );
  expect(accuracy).toBeGreaterThan(commonest / held.length);
  const rows = rowsOf(output('classify evaluate held.jsonl -m classifier.safetensors'));
  const { value } = rows.find(({ side, metric }) => side === 'target' && metric === 'accuracy');
  expect(Number(value)).toBeCloseTo(accuracy, 5);
});

test("topics lists words of the side that is asked for, from the topic's closest pages", () => {
  const rows = rowsOf(output('topics train.jsonl.gz --langs en,es --side target --count 2 --top 1'));
  expect(rows).toHaveLength(2);
  for (const { words, closest } of rows) {
    const pages = training.filter(({ id }) => closest.split(' ').includes(id));
    expect(pages.map(({ target }) => target.toLowerCase()).join()).toContain(words);
  }
});

test('--work keeps the finished groups of a crawl, and a second run gives the same from them', () => {
  for (const [name, side] of [
    ['site-en', 'source'],
    ['site-es', 'target'],
  ])
    write(
      `${name}.jsonl`,
      jsonLines(
        held.map((pair, at) => ({
          id: pair.id,
          url: `https://site${at % 2}.example/${side}${at}`,
          text: pair[side],
        })),
      ),
    );
  const align = 'align site-en.jsonl site-es.jsonl -m model.safetensors --group-by host --work kept';
  const first = run(align);
  expect(rowsOf(first.stdout)).toHaveLength(30);
  const stamps = () =>
    readdirSync(path('kept'), { recursive: true }).map((name) => [name, statSync(path(`kept/${name}`)).ino]);
  const before = stamps();
  expect(before.length).toBeGreaterThanOrEqual(2);
  expect([output(align), stamps()]).toEqual([first.stdout, before]);
});

describe('a lone plugin file, in a folder with no node_modules', () => {
  const measure = (score) =>
    `import { defineMeasure } from '@isogloss/core';\nexport default defineMeasure({ name: 'jaccard', score: ${score} });`;
  const train =
    'train train.jsonl.gz --langs en,es -o own.safetensors --method sparse-cca --measure jaccard --threads 2 --plugin';

  test('trains a model that then loads without it', () => {
    write('jaccard.js', measure('({ n11, n10, n01 }) => n11 / (n11 + n10 + n01)'));
    output(`${train} jaccard.js`);
    expect(Number(rowsOf(output('evaluate held.jsonl -m own.safetensors'))[0].accuracy)).toBeGreaterThan(0.6);
  });

  test.each(['() => NaN', '() => { throw new Error("no") }'])('is named when its score is %s', (score) => {
    write('faulty.js', measure(score));
    const { status, stderr } = run(`${train} faulty.js`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*"jaccard"/m)]);
  });
});

test("plugins lists a plugin's options with their defaults", () => {
  expect(rowsOf(output('plugins solver cca'))).toContainEqual(
    expect.objectContaining({ option: 'lambda', default: '0.3' }),
  );
});

describe('a mistake', () => {
  beforeAll(() => {
    write('bad.jsonl', `${jsonLines(training.slice(0, 20))}{"source": \n`);
    write('cut.safetensors', readFileSync(path('model.safetensors')).subarray(0, 100_000));
  });

  test.each([
    ['train bad.jsonl --langs en,es -o new.safetensors', 1, /bad\.jsonl:21/],
    ['train missing.jsonl --langs en,es -o new.safetensors', 1, /missing\.jsonl/],
    ['inspect cut.safetensors', 1, /truncated/],
    ['train held.jsonl --langs en -o new.safetensors', 2, /such as en,fr/],
    ['train held.jsonl --langs en,es -o new.safetensors --solver cca:lambda=7', 2, /"lambda".*7/],
    ['align en.jsonl es.jsonl --no-language-check', 2, /Give --langs/],
    ['search es.jsonl -m model.safetensors', 2, /--query/],
  ])('in `%s` gets status %i and a message', (words, status, message) => {
    const result = run(words);
    expect([result.status, result.stdout]).toEqual([status, '']);
    expect(result.stderr).toMatch(message);
    expect(result.stderr).not.toMatch(/\n\s+at /);
    expect(readdirSync(folder).filter((name) => name.includes('new.'))).toEqual([]);
  });

  test('leaves an older output as it was', () => {
    write('older.tsv', 'older');
    expect(run('score bad.jsonl -m model.safetensors -o older.tsv').status).toBe(1);
    expect(read('older.tsv')).toBe('older');
  });

  test('can be skipped, and is then listed', () => {
    expect(rowsOf(output('score bad.jsonl -m model.safetensors --on-error skip'))).toHaveLength(20);
    expect(rowsOf(read('skipped.tsv'))).toMatchObject([{ file: 'bad.jsonl', line: '21' }]);
  });
});
