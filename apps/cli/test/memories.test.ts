import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { rowsOf, scratch } from './harness.js';

const { write, read, run, output } = scratch();
const EXAMPLE = fileURLToPath(new URL('../../../examples/check/src/index.js', import.meta.url));

const unit = (id, texts) =>
  `\n<tu tuid="${id}"><note>kept</note>${Object.entries(texts)
    .map(([language, text]) => `<tuv xml:lang="${language}"><seg>${text}</seg></tuv>`)
    .join('')}</tu>`;
const tmx = (...units) => `<tmx version="1.4"><header srclang="en"/><body>${units.join('')}\n</body></tmx>\n`;
const UNITS = [
  unit('a', { en: 'Open the <ph>{0}</ph>valve slowly.', fr: 'Ouvrez lentement la <ph>{0}</ph>vanne.' }),
  unit('b', { en: 'Tighten to 25 Nm.', fr: 'Serrez à 52 Nm.' }),
  unit('c', { en: 'Close the lid.', de: 'Deckel schließen.' }),
  unit('d', { en: 'Use Acme™ filters.', fr: 'Utilisez des filtres Acme.' }),
];
write('old.tmx', tmx(...UNITS));

test('clean keeps units as they were, and lists the rest with the reason', () => {
  const { stderr } = run('clean old.tmx --langs en,fr -o clean.tmx --rejected rejected.tsv');
  expect(read('clean.tmx')).toBe(tmx(UNITS[0], UNITS[2], UNITS[3]));
  expect(read('rejected.tsv')).toMatch(/^id\tsource\ttarget\tscore\treason\t/);
  expect(rowsOf(read('rejected.tsv'))).toMatchObject([{ id: 'b', reason: 'numbers differ', note: 'kept' }]);
  expect(stderr).toContain('Kept 2 of 3 units. Rejected: numbers differ (1). Passed on 1 more unit');
  expect(run('clean old.tmx --rejected old.tmx').status).toBe(2);
}, 60_000);

test('the rejected units are not said to lose what stays with the kept ones', () => {
  const header = 'msgid ""\nmsgstr "Language: fr\\n"\n';
  const plural = 'msgid "One file"\nmsgid_plural "Files"\nmsgstr[0] "Un fichier"\nmsgstr[1] "Fichiers"\n';
  write('app.po', [header, plural].join('\n'));
  const lossesWith = (kept) =>
    run(`clean app.po --threads 1 -o ${kept} --rejected none.tsv`).stderr.match(/^.*cannot hold.*$/gm);
  expect(lossesWith('kept.po')).toBeNull();
  expect(lossesWith('kept.tsv')).toEqual([expect.stringMatching(/^The .*headers \(1\).*plural \(1\)/)]);
}, 60_000);

test('checks are added and left out, also for a pipe', () => {
  const rows = rowsOf(
    output(['clean', '-', '--threshold', '0', '--plugin', EXAMPLE, '--skip-check', 'numbers'], tmx(...UNITS)),
  );
  expect(rows.map(({ reason }) => reason)).toEqual(['', '', '', 'a ® or ™ is missing']);
}, 60_000);

test('--tags takes markup through a workbook into a memory, balanced in each sentence', () => {
  write('en.html', '<p>Open <b>the valve slowly. Check the</b> <a href="f">filter</a> every 30 days.</p>');
  write(
    'fr.html',
    '<p>Ouvrez lentement la <b>vanne</b>. Vérifiez le <a href="f">filtre</a> tous les 30 jours.</p>',
  );
  output('segments en.html fr.html --langs en,fr --tags -o pairs.xlsx');
  const memory = output('convert pairs.xlsx --langs en,fr --format tmx --property client=Acme');
  const bold = (text) => `<bpt i="1" x="1" type="bold">&lt;b&gt;</bpt>${text}<ept i="1">&lt;/b&gt;</ept>`;
  expect(memory).toContain(`<seg>Open ${bold('the valve slowly.')}</seg>`);
  expect(memory).toContain(`<seg>${bold('Check the')} <bpt i="2" x="2" type="link">`);
  expect(memory).toContain(
    'Vérifiez le <bpt i="1" x="2" type="link">&lt;a href=&quot;f&quot;&gt;</bpt>filtre<ept',
  );
  expect(memory).toContain('<prop type="x-client">Acme</prop>');
}, 60_000);

test('--property may be repeated', () => {
  const { stdout, stderr } = run('convert old.tmx --format tmx --property client=Acme --property author=Kim');
  expect(stdout).toMatch(/creationid="Kim".*x-client">Acme/s);
  expect(stderr).not.toContain('--property');
});
