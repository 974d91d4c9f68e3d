import { bothSides, defineCheck } from '@isogloss/core';

const ADDRESS = /\b(https?|ftp):\/\/\S+/g;
const PLACEHOLDER = new RegExp(
  [
    // printf, with Python's names. A digit before it makes it a percentage.
    String.raw`(?<![\d%])%(\d+\$|\(\w+\))?[-+#0]?\d*(\.\d+)?(l{0,2}|z)[sdiufgxXc@](?![a-z]{2}|['’]\p{Ll}{2})`,
    String.raw`(?<![\d%])%\d\b(?!\$)`,
    String.raw`\{\{? ?[\w.]+ ?(\}|(?=[,:!]))`,
    String.raw`</?[a-zA-Z][\w:-]*(?=( [^<>=]*=[^<>]*)? ?/?>)`,
  ].join('|'),
  'gu',
);
/** The branches of an ICU message look like placeholders, but are text, and their number goes by the language. */
const ICU_CHOICE = /, ?(plural|select|selectordinal) ?,/;
const KNOWN_TAG = /^<\/?(a|b|i|u|p|br|em|strong|span|div|code|img|li|ul|ol|su[bp]|h\d|[a-z]\d+)$/i;

function placeholdersOf(text: string): string {
  const found: string[] = text.replace(ADDRESS, '').match(PLACEHOLDER) ?? [];
  // A word in angle brackets, such as <file>, is for people unless it is closed.
  const kept = found.filter(
    (one) => !/^<\w/.test(one) || KNOWN_TAG.test(one) || found.includes(`</${one.slice(1)}`),
  );
  // A translation may number them in order to change their order.
  return kept
    .map((one) => one.replace(/^%\d+\$/, '%').replaceAll(' ', ''))
    .sort()
    .join();
}

export const placeholders = defineCheck({
  name: 'placeholders',
  description: 'The same placeholders and tags on both sides: %s, {name}, <b>',
  reason: 'placeholders differ',
  suspect(pair) {
    if (ICU_CHOICE.test(pair.source)) return false;
    const { source, target } = bothSides((side) => placeholdersOf(pair[side]));
    return source === target ? 0 : 0.95;
  },
});
