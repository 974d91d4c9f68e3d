import { bothSides, definePlugin, type Input, type PairRecord, type Reader } from '@isogloss/core';
import { LACKING } from '../../memories/pairs.js';
import { contentOf } from '../../memories/xml.js';
import { languageOf, SidePicker } from './side-picker.js';
import { startsAsXml } from './tmx.js';
import { type Element, markupOf, readUnits } from './units.js';
import { descendantsNamed } from './xliff-segments.js';

export const tbxReader = definePlugin('reader', {
  name: 'tbx',
  description: 'A termbase in TBX 2 or 3: each term with each of its translations, bar deprecated ones',
  create: (): Reader => ({
    extensions: ['.tbx'],
    recognizes: (lines) => startsAsXml(lines, '(martif|tbx)'),
    dictionary: readTbx,
    pairs: readTbx,
  }),
});

async function* readTbx(input: Input): AsyncGenerator<PairRecord> {
  const picker = new SidePicker(input, { needsPairs: true });
  for await (const { element, ancestors, line } of readUnits(input, await markupOf(input), {
    roots: ['martif', 'tbx'],
    units: ['termEntry', 'conceptEntry'],
  })) {
    const sides = picker.pick(descendantsNamed(element, 'langSet', 'langSec'), languageOf(ancestors[0]));
    const terms = bothSides((side) => termsOf(sides[side], () => input.leaveOut('a deprecated term', line)));
    if (terms.source.length === 0 || terms.target.length === 0) input.leaveOut(LACKING, line);
    for (const source of terms.source) for (const target of terms.target) yield { line, source, target };
  }
  picker.finish();
}

function termsOf(language: Element | undefined, onDeprecated: () => void): string[] {
  if (language === undefined) return [];
  return descendantsNamed(language, 'tig', 'ntig', 'termSec').flatMap((group) => {
    const statuses = descendantsNamed(group, 'termNote', 'administrativeStatus', 'usageStatus').map(
      contentOf,
    );
    if (!statuses.some((status) => /^\s*(deprecated|superseded|notRecommended|obsolete)/.test(status)))
      return descendantsNamed(group, 'term').map((term) => contentOf(term).trim());
    onDeprecated();
    return [];
  });
}
