import { expect, test } from 'vitest';
import { rowsOf, scratch } from './harness.js';

const PAGES = [
  {
    en: 'The ferry Aurora leaves Hamburg at 7 every morning. It reaches Helgoland about 140 minutes later.',
    de: 'Die Fähre Aurora verlässt Hamburg jeden Morgen um 7. Sie erreicht Helgoland etwa 140 Minuten später.',
    fr: 'Le ferry Aurora quitte Hamburg à 7 heures chaque matin. Il atteint Helgoland environ 140 minutes plus tard.',
  },
  {
    en: 'The pump Vortex 300 must be switched off before any work. Check the filter B12 every 30 days.',
    de: 'Die Pumpe Vortex 300 muss vor jeder Arbeit ausgeschaltet werden. Prüfen Sie den Filter B12 alle 30 Tage.',
    fr: 'La pompe Vortex 300 doit être arrêtée avant toute intervention. Vérifiez le filtre B12 tous les 30 jours.',
  },
];

const { run, output, write } = scratch();
for (const [page, texts] of PAGES.entries()) {
  for (const [at, [language, text]] of Object.entries(texts).entries()) {
    write(`mixed/${'abcdef'[3 * page + at]}.txt`, text);
    write(`${language}/${page}.txt`, text);
  }
}

test('one mixed folder gives a row for each document, with its mates in every language', () => {
  const rows = rowsOf(output('align mixed --langs en,de,fr --all-paired'));
  expect(rows.map(({ en_id, de_id, fr_id }) => [en_id, de_id, fr_id].join()).sort()).toEqual([
    'a.txt,b.txt,c.txt',
    'd.txt,e.txt,f.txt',
  ]);
});

test('three folders give one memory', () => {
  expect(output('align en de fr --all-paired --segments --format tmx')).toMatch(
    /"en"><seg>Check the filter.*\n.*"de"><seg>Prüfen Sie.*\n.*"fr"><seg>Vérifiez/,
  );
});

test('swapped sides are turned round with a note, unless the check is off', () => {
  const { stdout, stderr } = run('segments de en --langs en,de');
  expect([rowsOf(stdout)[0].source, stderr]).toEqual([
    expect.stringMatching(/^The ferry/),
    expect.stringMatching(/swapped/),
  ]);
  expect(rowsOf(output('segments de en --langs en,de --no-language-check'))[0].source).toMatch(/^Die Fähre/);
});

test.each([
  ['align mixed', /German.*English.*French.*--langs/],
  ['align en de fr --langs en,de', /3 files or folders for 2 languages/],
  ['align mixed --langs en,de,fr --report a.html', /--report is for two languages/],
])('`%s` gets a message', (words, message) => {
  const { status, stderr } = run(words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
