import { checkPlugin } from '@isogloss/core/testing';
import { expect, test } from 'vitest';
import { checkPlugins, runChecks } from '../src/index.js';

const options = {
  languages: { source: 'en', target: 'fr' },
  checks: checkPlugins.map((plugin) => plugin.create()),
};
const faultOf = (source, target) =>
  runChecks({ source, target }, options).find(({ suspicion }) => suspicion >= 0.5)?.reason;

test.each(checkPlugins)('$name conforms', (plugin) => checkPlugin(plugin));

test.each([
  ['1,250.5', '1 250,5'],
  ['1,250.5', '1.250,50'],
  ['1,000,000', "1'000'000"],
  ['100,000', '1,00,000'],
  ['2025', '٢٠٢٥'],
  ['25', '２５'],
  ['25 and 52', '52 et 25'],
  ['03/31/2025', '31.3.2025'],
  ['7:30 p.m.', '19 h 30'],
  ['5 million', '500万'],
  ['1.5 billion', '1 500 millions'],
  ['555 123 456', '555-123-456'],
  ['June 12', '12.6.'],
  ['October 5', '10月5日'],
  ['five and 25', '5 et 25'],
  ['200 miles', '320 km'],
  ['1950-53', '1950-1953'],
  ['m³', 'm3'],
  ['%s of %d', '%2$d sur %1$s'],
  ['50% done <file>', '50% du <fichier>'],
  ['{n, plural, one {file}}', '{n, plural, one {fichier}}'],
  ['"already"', '«déjà\u00a0» SÃO, IRMÃ” größer Ångström'],
])('%s may be %s', (source, target) => {
  expect(faultOf(`It is ${source} now.`, `Voici donc ${target} ici.`)).toBeUndefined();
});

test.each([
  ['25 Nm', '52 Nm', 'numbers differ'],
  ['25 mg', '250 mg', 'numbers differ'],
  ['25 m', '250 m', 'numbers differ'],
  ['2.5 mg', '25 mg', 'numbers differ'],
  ['2.5 mg', '5,2 mg', 'numbers differ'],
  ['0.5 mg', '5 mg', 'numbers differ'],
  ['2.5 mg', '2 mg', 'numbers differ'],
  ['1,234,567', '1.567.234', 'numbers differ'],
  ['5 million', '50 millions', 'numbers differ'],
  ['10³', '103', 'numbers differ'],
  ['1,000 mg', '1 mg', 'numbers differ'],
  ['5 and 5', '5 et 7', 'numbers differ'],
  ['25', '٥٢', 'numbers differ'],
  ['200 miles', '520 km', 'numbers differ'],
  ['12345678901234567890', '12345678901234567891', 'numbers differ'],
  ['%s', '%d', 'placeholders differ'],
  ['{name}', '{nom}', 'placeholders differ'],
  ['<b>bold</b>', '<b>gras', 'placeholders differ'],
  ['coffee', 'cafÃ©', 'garbled encoding'],
  ['yes', 'Ð´Ð°', 'garbled encoding'],
  ['hello', 'РїСЂРёРІРµС‚', 'garbled encoding'],
  ['coffee', 'caf\ufffd', 'garbled encoding'],
])('%s is not %s', (source, target, reason) => {
  expect(faultOf(`It is ${source} now.`, `Voici donc ${target} ici.`)).toBe(reason);
});

test('a copy is untranslated, unless it is a name or a short label', () => {
  expect(faultOf('Open the valve.', 'Open the valve !')).toBe('untranslated');
  for (const text of ['OK', 'Microsoft Word', 'Information', 'www.example.org/a_b'])
    expect(faultOf(text, text)).toBeUndefined();
  expect([faultOf('12.5', '12,5'), faultOf('Yes', ' ')]).toEqual(['no words', 'no words']);
});

test('a check that gives no probability is named', () => {
  const checks = [{ reason: 'odd', suspect: () => Number.NaN }];
  expect(() => runChecks({ source: 'a', target: 'b' }, { ...options, checks })).toThrow(/"odd" gave NaN/);
});
