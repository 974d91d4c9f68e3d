import { definePlugin, type Input, type PairRecord, type Reader, type Sides } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { likeness } from '../../languages.js';
import { quoted } from '../../printable.js';
import { startsAsXml } from './tmx.js';
import {
  childrenNamed,
  createIdMaker,
  type Element,
  markupOf,
  readUnits,
  textOf,
  type Unit,
} from './units.js';

/** In XLIFF 1.2 these hold the original format's codes. The other codes are empty, or enclose text. */
const CODES = new Set(['bpt', 'ept', 'it', 'ph']);

export const xliffReader = definePlugin('reader', {
  name: 'xliff',
  description: 'XLIFF 1.2 and 2: a pair for each translated unit or segment',
  create: (): Reader => ({
    extensions: ['.xlf', '.xliff', '.sdlxliff', '.mqxliff'],
    recognizes: (lines) => startsAsXml(lines, 'xliff'),
    pairs: readXliff,
  }),
});

async function* readXliff(input: Input): AsyncGenerator<PairRecord> {
  const uniqueId = createIdMaker();
  let [units, inLanguages] = [0, 0];
  let stated: Partial<Sides<string>> = {};
  for await (const unit of readUnits(input, await markupOf(input), {
    roots: ['xliff'],
    units: ['trans-unit', 'unit'],
  })) {
    const { element, line } = unit;
    units++;
    stated = languagesOf(unit);
    const direction = directionOf(stated, input.languages);
    if (direction === undefined) {
      input.leaveOut('being in other languages', line);
      continue;
    }
    inLanguages++;
    const segments = element.name === 'unit' ? childrenNamed(element, 'segment') : [element];
    for (const [index, segment] of segments.entries()) {
      const sides = translationIn(segment);
      if (sides === undefined || element.attributes.translate === 'no') {
        input.leaveOut('untranslated', line);
        continue;
      }
      const id = uniqueId(
        (element.attributes.id || String(units)) + (segments.length > 1 ? `/${index + 1}` : ''),
      );
      yield direction === 'forward'
        ? { line, id, ...sides }
        : { line, id, source: sides.target, target: sides.source };
    }
  }
  if (units > 0 && inLanguages === 0) {
    const [source, target] = [stated.source, stated.target].map((language) => quoted(language ?? 'unstated'));
    throw fault(input, `The file translates ${source} into ${target}.`, 'Check --langs.');
  }
}

function languagesOf({ ancestors }: Unit): Partial<Sides<string>> {
  const [root, file] = ancestors.map(({ attributes }) => attributes);
  return {
    source: root.srcLang ?? file?.['source-language'],
    target: root.trgLang ?? file?.['target-language'],
  };
}

function directionOf(
  stated: Partial<Sides<string>>,
  wanted?: Sides<string>,
): 'forward' | 'reversed' | undefined {
  if (wanted === undefined) return 'forward';
  const fit = (found: string | undefined, language: string): number =>
    found ? likeness(found, language) : 1;
  const forward = fit(stated.source, wanted.source) * fit(stated.target, wanted.target);
  const reversed = fit(stated.source, wanted.target) * fit(stated.target, wanted.source);
  if (reversed > forward) return 'reversed';
  return forward > 0 ? 'forward' : undefined;
}

function translationIn(segment: Element): Sides<string> | undefined {
  const elements = [childrenNamed(segment, 'source').at(0), childrenNamed(segment, 'target').at(0)];
  const [source, target] = elements.map((element) =>
    element === undefined ? '' : textOf(element, inlineText),
  );
  // Some tools fill the target with the source until it is translated.
  const isPlaceholder =
    source === target && /^(new|needs-translation)$/.test(elements[1]?.attributes.state ?? '');
  return source.trim() === '' || target.trim() === '' || isPlaceholder ? undefined : { source, target };
}

function inlineText({ name, attributes }: Element): string | undefined {
  if (name === 'cp') {
    const point = Number.parseInt(attributes.hex ?? '', 16);
    return point >= 0 && point <= 0x10ffff ? String.fromCodePoint(point) : '';
  }
  return CODES.has(name) || attributes.mtype === 'x-sdl-deleted' ? '' : undefined;
}
