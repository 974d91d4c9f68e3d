import { expect, it } from 'vitest';
import { scratch } from './harness.js';

const { run, output, write, read } = scratch();

const ENGLISH = [
  'The ferry leaves the northern pier every morning at 7 and reaches the island about 40 minutes later.',
  'Passengers with bicycles must board first, because the racks are at the far end of the lower deck.',
  'In winter the timetable changes.',
  'The last crossing, at 18, is cancelled whenever the wind is too strong.',
  'Tickets are sold on board by Purs. Keller.',
];
const FRENCH = [
  'Le ferry quitte la jetée nord chaque matin à 7 heures et atteint l’île environ 40 minutes plus tard.',
  'Les passagers à vélo doivent embarquer en premier, car les supports se trouvent tout au fond du pont inférieur.',
  'En hiver, les horaires changent et la dernière traversée, à 18 heures, est annulée quand le vent est trop fort.',
  'Les billets sont vendus à bord par Purs. Keller.',
];
write('en.txt', `${ENGLISH.join('\n')}\n`);
write('fr.txt', `${FRENCH.join('\n')}\n`);
const rowsOf = (jsonl) =>
  jsonl
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

it('takes two texts of unequal length as two documents, and gives offsets and sentence numbers', () => {
  const { stdout, stderr } = run('segments en.txt fr.txt --langs en,fr --lines sentences --format jsonl');
  expect(stderr).toMatch(/Each file was taken as one document/);
  const start = read('en.txt').indexOf(ENGLISH[2]);
  expect(rowsOf(stdout)[2]).toMatchObject({
    source: `${ENGLISH[2]} ${ENGLISH[3]}`,
    target: FRENCH[2],
    source_start: start,
    source_end: start + ENGLISH[2].length + 1 + ENGLISH[3].length,
    source_first_sentence: 2,
    source_last_sentence: 3,
    target_first_sentence: 2,
    target_last_sentence: 2,
  });
});

it('says how it took the lines, counts what has no pair, and takes abbreviations', () => {
  write(
    'more.txt',
    `Notice to all travellers\n${ENGLISH.slice(0, 2).join('\n')}\n${ENGLISH.slice(2).join(' ')}\n`,
  );
  write('flat.txt', `${FRENCH.slice(0, 2).join('\n')}\n${FRENCH.slice(2).join(' ')}\n`);
  write('short.txt', 'Purs.\n');
  const { stdout, stderr } = run(
    'segments more.txt flat.txt --langs en,fr --abbreviations short.txt --keep-unpaired --format jsonl',
  );
  expect(stderr).toMatch(/Lines were taken as paragraphs in en, and as paragraphs in fr/);
  expect(stderr).toMatch(/Left without a pair: 1 sentence in en and 0 sentences in fr/);
  expect(rowsOf(stdout).map(({ target }) => target)).toEqual(['', ...FRENCH]);
});

it('counts the pairs whose numbers differ, and gives an unpaired sentence no empty translation', () => {
  write('old.txt', `Notice to all travellers\n${ENGLISH.join('\n').replace('40', '55')}\n`);
  const { stdout, stderr } = run('segments old.txt fr.txt --langs en,fr --keep-unpaired --format tmx');
  expect(stderr).toMatch(/The numbers differ in 1 pair of sentences/);
  expect(stdout).toMatch(/<seg>Notice to all travellers<\/seg><\/tuv>\s*<\/tu>/);
});

it('counts no unpaired sentence among the pairs that align found', () => {
  write('english/ferry.txt', `Notice to all travellers\n${ENGLISH.join('\n')}\n`);
  write('french/bac.txt', read('fr.txt'));
  const { stdout, stderr } = run(
    'align english french --langs en,fr --all-paired --segments --keep-unpaired --format jsonl --threads 1',
  );
  const rows = rowsOf(stdout);
  const paired = rows.filter(({ score }) => score > 0);
  expect(paired.length).toBeLessThan(rows.length);
  expect(stderr).toContain(`Pairs of sentences: ${paired.length}.`);
});

it('takes two memories as two memories, and not as two texts', () => {
  output('segments en.txt fr.txt --langs en,fr -o ferry.tmx');
  write('again.tmx', read('ferry.tmx'));
  const sourcesOf = (files) =>
    rowsOf(output(`segments ${files} --langs en,fr --format jsonl`)).map(({ source }) => source);
  const once = sourcesOf('ferry.tmx');
  expect(once[0]).toBe(ENGLISH[0]);
  expect(sourcesOf('ferry.tmx again.tmx')).toEqual([...once, ...once]);
});

it('finds sentences in any order, but not for a format that has one', () => {
  write('back.txt', FRENCH.toReversed().join('\n'));
  const command = 'segments en.txt back.txt --langs en,fr --lines sentences --any-order';
  expect(rowsOf(output(`${command} --format jsonl`))[0]).toMatchObject({
    source: ENGLISH[0],
    target: FRENCH[0],
  });
  expect(run(`${command} --format ladder`).stderr).toMatch(/cannot take --any-order/);
});

it("writes hunalign's and Vecalign's formats, and scores one against the other", () => {
  for (const format of ['ladder', 'vecalign'])
    output(`segments en.txt fr.txt --langs en,fr --lines sentences -o out.${format}`);
  expect(read('out.ladder').replace(/\t[\d.]+$/gm, '')).toBe('0\t0\n1\t1\n2\t2\n4\t3\n5\t4\n');
  expect(read('out.vecalign').replace(/:[\d.]+$/gm, '')).toBe('[0]:[0]\n[1]:[1]\n[2, 3]:[2]\n[4]:[3]\n');
  write('gold', '[0]:[0]\r\n[1]:[1]\r\n[2]:[]\r\n[3]:[2]\r\n[4]:[3]\r\n');
  expect(rowsOf(output('evaluate out.ladder --gold gold --format jsonl'))).toEqual([
    { precision: 0.75, recall: 0.75, f1: 0.75, f1_all: 0.666667, correct: 3, found: 4, gold: 5 },
  ]);
  write('broken', '0 0\n2 2\n1 3\n');
  expect(run('evaluate broken --gold gold --sentences').stderr).toMatch(/broken.*3.*below the one before/s);
});
