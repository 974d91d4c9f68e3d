import { bothSides, defineCheck, primaryLanguage } from '@isogloss/core';

export const words = defineCheck({
  name: 'words',
  description: 'A letter on each side',
  reason: 'no words',
  suspect: ({ source, target }) => !/\p{L}/u.test(source) || !/\p{L}/u.test(target),
});

/** The bytes that continue a character in UTF-8, as Windows-1252 and Windows-1251 show them. */
const NEXT = String.raw`[\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]`;
const CYRILLIC_NEXT = String.raw`[\xa0-\xbbЂ-Џђ-џЁёҐґ‚„…†‡€‰‹‘’“”•–—™›№]`;
const MISREAD = `([Â-ß]${NEXT}|[à-ï]${NEXT}{2})`;
/** One misread character alone may be sound, as is the end of "«déjà »". */
const GARBLED = new RegExp(
  String.raw`\ufffd|[\x80-\x84\x86-\x9f]|(?<!\p{Lu})[ÂÃ]${NEXT}|Ã[\xa1-\xba]|â[€‚„]${NEXT}|ðŸ|${MISREAD}{2}|\p{Ll}[Ä-Ñ]${NEXT}|[ÄÅ]${NEXT}\p{Ll}|\p{Ll}Ã |([РС]${CYRILLIC_NEXT}){3}`,
  'u',
);

export const encoding = defineCheck({
  name: 'encoding',
  description: 'No text that was read in the wrong encoding, such as cafÃ©',
  reason: 'garbled encoding',
  suspect: ({ source, target }) => GARBLED.test(source) || GARBLED.test(target),
});

/** Addresses, paths, placeholders and identifiers are the same in every language. */
const CODE = /(?<!\S)\S*?(\w[@_/\\=.]\w|[{<%$]\w)\S*/g;

export const untranslated = defineCheck({
  name: 'untranslated',
  description: 'A target that is not, or not nearly, a copy of its source',
  reason: 'untranslated',
  suspect(pair, languages) {
    // Between varieties of one language, most units are rightly the same.
    if (primaryLanguage(languages.source) === primaryLanguage(languages.target)) return false;
    const { source, target } = bothSides(
      (side) =>
        pair[side]
          .normalize('NFKC')
          .replace(CODE, '')
          .match(/[\p{L}\p{M}]+/gu) ?? [],
    );
    const inSource = new Set(source.map((word) => word.toLowerCase()));
    const copied = target.filter((word) => inSource.has(word.toLowerCase()));
    if (copied.length === 0 || copied.length < 0.85 * target.length) return false;
    // Names, and short labels such as "OK", often stay as they are. Ordinary words seldom do.
    const ordinary = copied.filter((word) => !/^\p{Lu}/u.test(word)).length;
    return 1 - 0.3 ** ordinary * 0.8 ** (copied.length - ordinary);
  },
});
