import {
  definePlugin,
  type Input,
  IsoglossError,
  type PairRecord,
  type Reader,
  type Sides,
} from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { isLanguage, likeness } from '../../languages.js';
import { quoted } from '../../printable.js';
import { childrenNamed, createIdMaker, type Element, markupOf, readUnits, textOf } from './units.js';

interface Variant {
  readonly language: string;
  readonly text: string;
}

/** These hold the original format's codes. `hi` holds text. */
const CODES = new Set(['bpt', 'ept', 'it', 'ph', 'ut']);

const LANGUAGES_NAMED = 30;

export const tmxReader = definePlugin('reader', {
  name: 'tmx',
  description: 'A translation memory in TMX 1.1 to 1.4, of two or more languages',
  create: (): Reader => ({
    extensions: ['.tmx'],
    recognizes: (lines) => startsAsXml(lines, 'tmx'),
    pairs: readTmx,
  }),
});

/** Without the NULs and the byte-order mark, so that UTF-16 is known too. */
export function startsAsXml(lines: readonly string[], root: string): boolean {
  const start = lines
    .join('\n')
    .replace(/[\0\ufffd]/g, '')
    .trimStart();
  return start.startsWith('<') && new RegExp(`<${root}[\\s>]`).test(start);
}

async function* readTmx(input: Input): AsyncGenerator<PairRecord> {
  const uniqueId = createIdMaker();
  const seen = new Set<string>();
  let { languages } = input;
  let sourceLanguage: string | undefined;
  let [units, pairs] = [0, 0];
  for await (const { element, line } of readUnits(input, await markupOf(input), {
    roots: ['tmx'],
    units: ['header', 'tu'],
  })) {
    if (element.name === 'header') {
      sourceLanguage = element.attributes.srclang;
      continue;
    }
    units++;
    const variants = childrenNamed(element, 'tuv').map(variantOf);
    for (const { language } of variants) if (seen.size < LANGUAGES_NAMED) seen.add(language.toLowerCase());
    languages ??= onlyLanguages(variants, sourceLanguage, input);
    const sides = languages && pick(variants, languages);
    if (sides === undefined || sides.source.trim() === '' || sides.target.trim() === '') {
      input.leaveOut('lacking one of the two languages', line);
      continue;
    }
    pairs++;
    yield { line, id: uniqueId(element.attributes.tuid || String(units)), ...sides };
  }
  if (units > 0 && pairs === 0) {
    const wanted =
      languages === undefined ? 'two languages' : `both ${languages.source} and ${languages.target}`;
    throw fault(
      input,
      `No unit has ${wanted}. The file has ${[...seen].map(quoted).join(', ')}.`,
      'Check --langs.',
    );
  }
}

function variantOf(tuv: Element): Variant {
  const segments = childrenNamed(tuv, 'seg');
  return {
    language: tuv.attributes['xml:lang'] ?? tuv.attributes.lang ?? '',
    text: segments
      .map((segment) => textOf(segment, ({ name }) => (CODES.has(name) ? '' : undefined)))
      .join(''),
  };
}

/** When the user names no languages, the first unit must have just two. */
function onlyLanguages(
  variants: readonly Variant[],
  source: string | undefined,
  input: Input,
): Sides<string> | undefined {
  const found = [...new Set(variants.map(({ language }) => language.toLowerCase()))];
  if (found.length > 2) {
    throw new IsoglossError(
      'usage',
      `The file has more than two languages: ${found.slice(0, LANGUAGES_NAMED).map(quoted).join(', ')}.`,
      {
        place: { file: input.name },
        remedy: 'Choose two with --langs.',
      },
    );
  }
  if (found.length < 2) return undefined;
  const isReversed = isLanguage(source, found[1]) && !isLanguage(source, found[0]);
  return isReversed ? { source: found[1], target: found[0] } : { source: found[0], target: found[1] };
}

/** The very tag is better than a variety of it, and of equals the first. One variant never serves both sides. */
function pick(variants: readonly Variant[], languages: Sides<string>): Sides<string> | undefined {
  const find = (language: string, level: number, taken?: Variant): Variant | undefined =>
    variants.find((variant) => variant !== taken && likeness(variant.language, language) === level);
  const exactTarget = find(languages.target, 2);
  const source = find(languages.source, 2) ?? find(languages.source, 1, exactTarget);
  const target = find(languages.target, 2, source) ?? find(languages.target, 1, source);
  return source && target && { source: source.text, target: target.text };
}
