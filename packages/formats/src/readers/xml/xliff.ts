import {
  definePlugin,
  type Input,
  type MemoryPart,
  type Reader,
  type Sides,
  type Unit,
} from '@isogloss/core';
import { Cells, columnNamed, propertyColumn, turnedRound } from '../../memories/columns.js';
import { addText } from '../../memories/inline.js';
import { OTHER_LANGUAGES, pairsAmong } from '../../memories/pairs.js';
import { directionOf, OtherLanguagesError } from '../../memories/varieties.js';
import { type CodeScope, fromXliff } from '../../memories/xliff-inline.js';
import { contentOf } from '../../memories/xml.js';
import { quoted } from '../../printable.js';
import { Tape } from './tape.js';
import { startsAsXml } from './tmx.js';
import type { Element } from './units.js';
import { descendantsNamed, type Segment, segmentsOf, whyUnfinished } from './xliff-segments.js';

export const xliffReader = definePlugin('reader', {
  name: 'xliff',
  description: 'XLIFF 1.2 and 2: a pair for each translated segment, without drafts and rejected ones',
  create: (): Reader => ({
    extensions: ['.xlf', '.xliff', '.sdlxliff', '.mqxliff'],
    recognizes: (lines) => startsAsXml(lines, 'xliff'),
    pairs: (input) => pairsAmong(readXliff(input), input),
    memory: readXliff,
  }),
});

async function* readXliff(input: Input): AsyncGenerator<MemoryPart> {
  const tape = new Tape();
  let [units, inLanguages] = [0, 0];
  let stated: Partial<Sides<string>> = {};
  for await (const { element, ancestors, line } of tape.units(input, {
    roots: ['xliff'],
    units: ['trans-unit', 'unit'],
  })) {
    const [root, file] = ancestors;
    if (units++ === 0)
      yield {
        original: tape.cut(root.opened),
        edge: 'start',
        dialect: `xliff ${JSON.stringify(root.attributes)}`,
      };
    stated = {
      source: root.attributes.srcLang ?? file?.attributes['source-language'],
      target: root.attributes.trgLang ?? file?.attributes['target-language'],
    };
    const direction = directionOf(stated, input.languages);
    if (direction !== undefined) inLanguages++;
    const segments = segmentsOf(element);
    const read = unitReader([...ancestors, element], stated);
    for (const [index, segment] of segments.entries()) {
      const { cells, unfinished, extras } = read(segment, segments.length > 1 ? `/${index + 1}` : '');
      const unit: Unit = {
        line,
        cells: direction === 'reversed' ? turnedRound(cells) : cells,
        unfinished: direction === undefined ? OTHER_LANGUAGES : unfinished,
        extras,
      };
      const [start, end] =
        segments.length === 1 ? [tape.startOf(element), element.closed] : rangeOf(segment, tape);
      const between = tape.cut(start);
      if (between !== '') yield { original: between, extras: extrasBetween(between) };
      yield { unit, original: tape.cut(end) };
    }
  }
  if (units === 0) {
    yield { original: tape.cut(), edge: 'start', dialect: 'xliff empty' };
    return;
  }
  yield { original: tape.cut(tape.lastClosing('xliff')) };
  yield { original: tape.cut(), edge: 'end' };
  if (inLanguages === 0) {
    const [source, target] = [stated.source, stated.target].map((language) => quoted(language ?? 'unstated'));
    throw new OtherLanguagesError(input, `The file translates ${source} into ${target}.`);
  }
}

/** A segment among several cannot leave its unit, so only its translation counts as its own stretch. */
function rangeOf({ target }: Segment, tape: Tape): [start: number, end: number] {
  if (target === undefined || target.opened === target.closed) return [0, 0];
  return target.name === 'mrk'
    ? [target.opened, tape.tagBefore(target.closed)]
    : [tape.startOf(target), target.closed];
}

function extrasBetween(text: string): string[] {
  const elements = { 'file headers': /<(header|skeleton)[\s>]/, 'groups of units': /<group[\s>]/ };
  return Object.entries(elements).flatMap(([extra, element]) => (element.test(text) ? [extra] : []));
}

/** `path` leads from the root to the unit. `suffix` tells its segments apart. */
function unitReader(
  path: readonly Element[],
  languages: Partial<Sides<string>>,
): (segment: Segment, suffix: string) => Unit {
  const unit = path[path.length - 1];
  const inherited = (name: string, ...inner: Element[]): string | undefined =>
    [...path, ...inner].findLast(({ attributes }) => attributes[name] !== undefined)?.attributes[name];
  const data = new Map(descendantsNamed(unit, 'data').map((code) => [code.attributes.id, contentOf(code)]));
  data.delete(undefined);
  const own = {
    ...unit,
    children: unit.children.filter((child) => typeof child === 'string' || !ALTERNATIVE.test(child.name)),
  };
  const extras =
    own.children.length < unit.children.length ? ['units with alternative translations'] : undefined;
  const [notes, contexts] = [descendantsNamed(own, 'note'), descendantsNamed(own, 'context', 'prop', 'meta')];

  return (segment, suffix) => {
    const cells = new Cells();
    const numbers: CodeScope['numbers'] = new Map();
    if (unit.attributes.id) cells.add('id', unit.attributes.id + suffix);
    for (const side of ['source', 'target'] as const) {
      const element = segment[side];
      cells.add(`${side}.lang`, languages[side]);
      if (element === undefined) continue;
      const preservesSpace = inherited('xml:space', element) === 'preserve';
      addText(cells, side, fromXliff(element.children, { data, numbers, preservesSpace }));
    }
    cells.add('state', segment.state);
    cells.add('resname', unit.attributes.resname ?? unit.attributes.name);
    for (const note of notes) cells.add('note', contentOf(note));
    for (const context of contexts) cells.add(columnOfContext(context), contentOf(context));
    const row = cells.toRow();
    const unfinished = inherited('translate') === 'no' ? 'untranslated' : whyUnfinished(segment, row);
    return { cells: row, unfinished, extras };
  };
}

const ALTERNATIVE = /^(alt-trans|matches)$/;

/** A type of one's own starts with `x-`, and is the name of a column. */
function columnOfContext({ attributes }: Element): string {
  const type = attributes['context-type'] ?? attributes['prop-type'] ?? attributes.type ?? '';
  const name = type.replace(/^x-/, '').replace(/%(20|25|09|0A)/g, decodeURIComponent);
  const { kind, owner } = columnNamed(name);
  const isMetadata = kind === 'attribute' || kind === 'property' || (kind === 'note' && owner !== undefined);
  return isMetadata && name !== '' ? name : propertyColumn(`x-${name}`);
}
