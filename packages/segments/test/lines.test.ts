import { alignSentences, alignTexts } from '@isogloss/segments';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isWrapped, unwrap } from '../src/text/unwrap.js';

const FERRY = {
  source: [
    'The ferry leaves the northern pier every morning at seven and reaches the island about forty minutes later.',
    'Passengers with bicycles must board first, because the racks are at the far end of the lower deck.',
    'In winter the timetable changes, and the last crossing is cancelled whenever the wind is too strong.',
    'Tickets are sold on board.',
  ],
  target: [
    'Le ferry quitte la jetée nord chaque matin à sept heures et atteint l’île environ quarante minutes plus tard.',
    'Les passagers à vélo doivent embarquer en premier, car les supports se trouvent tout au fond du pont inférieur.',
    'En hiver, les horaires changent et la dernière traversée est annulée chaque fois que le vent est trop fort.',
    'Les billets sont vendus à bord.',
  ],
};
const wrapped = (text, width = 60, end = '\n') =>
  text.replace(new RegExp(`(.{1,${width}})( |$)`, 'g'), `$1${end}`);
const sidesOf = (rows) => ({
  source: rows.map(({ source }) => source),
  target: rows.map(({ target }) => target),
});

describe('lines', () => {
  it('are judged for each side, and wrapped ones give whole sentences with their places in the file', () => {
    const source = wrapped(FERRY.source.join(' '), 60, '\r\n    ');
    const [{ rows, lines }] = alignTexts([{ source, target: FERRY.target.join('\n') }]);
    expect(lines).toEqual({ source: 'wrapped', target: 'sentences' });
    expect(sidesOf(rows)).toEqual(FERRY);
    expect(
      rows.map(({ starts, ends }) => source.slice(starts.source, ends.source).replace(/\s+/g, ' ')),
    ).toEqual(FERRY.source);
  });

  it('give their numbers to sentences, the blank ones counted', () => {
    const document = { source: FERRY.source.join('\r\n\r\n'), target: FERRY.target.join('\n') };
    expect(alignSentences([document], { lines: 'sentences' }).map(({ sentences }) => sentences)).toEqual(
      [0, 1, 2, 3].map((at) => ({ source: [2 * at], target: [at] })),
    );
  });

  it('keep a long list of initials in one sentence', () => {
    const names = Array.from('ABCDEFGHJKLMNPRST', (letter) => `${letter}. ${letter}. Smith`).join(', ');
    const document = { source: `The authors are ${names}.`, target: `Les auteurs sont ${names}.` };
    expect(alignSentences([document])).toMatchObject([document]);
  });

  it('are needed in any order where a script marks no sentences', () => {
    const document = { source: 'It is fine. We go out.', target: 'วันนี้ อากาศดีมาก เราจึงออกไป เดินเล่น' };
    expect(() => alignSentences([document], { anyOrder: true })).toThrow(/marks no ends of sentences/);
  });

  it('are never cut if they are sentences', () => {
    const document = { source: FERRY.source.join(' '), target: FERRY.target.join(' ') };
    expect(alignSentences([document], { lines: 'sentences' })).toMatchObject([document]);
    expect(sidesOf(alignSentences([document]))).toEqual(FERRY);
  });

  it.each([
    [
      'verse',
      'The moon climbs slowly over the sleeping harbour\nAnd seven boats lie dreaming along the stone quay\nThe old lighthouse is counting the coming waves\nWhile nobody calls from the far side of the bay',
    ],
    [
      'a list',
      '- two hundred and fifty grams of plain white flour\n- three large eggs from the farm down by the river\n- half a litre of whole milk at room temperature\n- a pinch of salt and forty grams of melted butter',
    ],
    ['sentences', FERRY.source.join('\n')],
  ])('of %s are not taken for wrapped', (_, text) => {
    expect(isWrapped(text)).toBe(false);
  });

  it('join without a space in Japanese, and keep headings and items apart', () => {
    const text =
      '1.1. 概要\n図書館は朝九時に開き、子どもは本を五冊まで借\nりられます。閲覧室は二階にあり、日曜日は休館\nです。\n* カードは年間三百円で、受付の窓口で作ることが\n  できます。\n* 返却は一階です。';
    expect(unwrap(text).text.trim().split('\n')).toEqual([
      '1.1. 概要',
      '図書館は朝九時に開き、子どもは本を五冊まで借りられます。閲覧室は二階にあり、日曜日は休館です。',
      '* カードは年間三百円で、受付の窓口で作ることができます。',
      '* 返却は一階です。',
    ]);
  });

  it('lose a hyphen that split a word, and keep one that belongs', () => {
    const text =
      'A well-known timetable, for in- and outbound boats: the time-\ntable hangs at the pier, where the captain, who is also well-\nknown inland, answers questions about all of the pre-\nand post-season crossings to the island and its light-\nhouse.';
    expect(unwrap(text).text).toMatch(
      /the timetable hangs .* also well-known inland.* pre- and post-season .* lighthouse\./,
    );
  });

  it('run on across a soft break only where a sentence does', () => {
    const rows = alignSentences([
      {
        source:
          'Before any work on the pipes,\u2028switch off the pump.\nHarbour Office\u202812 Marina Avenue',
        target:
          'Arrêtez la pompe avant toute\u2028intervention sur les tuyaux.\nBureau du port\u202812 avenue Marina',
      },
    ]);
    expect(sidesOf(rows).source).toEqual([
      'Before any work on the pipes, switch off the pump.',
      'Harbour Office',
      '12 Marina Avenue',
    ]);
  });

  it('lose nothing, whatever they are taken for', () => {
    const piece = fc.constantFrom(
      'Ab',
      'cde fgh',
      '. ',
      '!',
      '。',
      '本',
      ' ',
      '\n',
      '\r\n',
      '\u2028',
      '"',
      '😀',
      '7',
      'กข',
      '\u200f',
    );
    const text = fc.array(piece, { maxLength: 30 }).map((pieces) => pieces.join(''));
    const kind = fc.constantFrom('auto', 'paragraphs', 'sentences', 'wrapped');
    const bare = (slice) => slice.replace(/\s/g, '');
    fc.assert(
      fc.property(text, text, kind, (source, target, lines) => {
        const document = { source, target };
        const rows = alignSentences([document], { lines, keepUnpaired: true });
        for (const side of ['source', 'target']) {
          expect(bare(rows.map((row) => row[side]).join(''))).toBe(bare(document[side]));
          for (const row of rows)
            expect(bare(document[side].slice(row.starts[side], row.ends[side]))).toBe(bare(row[side]));
          const numbers = rows.flatMap(({ sentences }) => sentences[side]);
          const ofLines = document[side]
            .split(/\r\n|[\n\r\u2028]/)
            .flatMap((line, number) => (line.trim() === '' ? [] : [number]));
          expect(numbers).toEqual(lines === 'sentences' ? ofLines : [...numbers.keys()]);
        }
        for (const { score } of rows) expect(score >= 0 && score <= 1).toBe(true);
      }),
    );
  });
});

describe('doubtful cuts', () => {
  const align = (source, target, options) =>
    sidesOf(
      alignSentences([{ source: source.join(' '), target: target.join(' ') }], {
        languages: { source: 'en', target: 'de' },
        ...options,
      }),
    );

  it('are settled by the other side', () => {
    const source = [
      'The fair opens on 3 May in Bremen.',
      'Turn the dial to position 10.',
      'The pump is now ready.',
    ];
    const target = [
      'Die Messe öffnet am 3. Mai in Bremen.',
      'Drehen Sie den Regler auf Stufe 10.',
      'Die Pumpe ist nun bereit.',
    ];
    expect(align(source, target)).toEqual({ source, target });
  });

  it("follow a user's abbreviations", () => {
    const [source, target] = [
      ['The order came from Oberst. Keller in Bonn.'],
      ['Der Befehl kam von Oberst. Keller in Bonn.'],
    ];
    expect(align(source, target).source).toHaveLength(2);
    expect(align(source, target, { abbreviations: ['oberst.'] })).toEqual({ source, target });
  });
});
