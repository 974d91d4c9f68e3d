import {
  definePlugin,
  type Input,
  type MemoryPart,
  type Reader,
  SIDES,
  type Sides,
  type TableRow,
} from '@isogloss/core';
import { Cells, columnNamed, languageColumn, propertyColumn } from '../../memories/columns.js';
import { addText } from '../../memories/inline.js';
import { pairsAmong } from '../../memories/pairs.js';
import { contentOf } from '../../memories/xml.js';
import { languageOf, SidePicker } from './side-picker.js';
import { Tape } from './tape.js';
import { childrenNamed, type Element } from './units.js';

export const tmxReader = definePlugin('reader', {
  name: 'tmx',
  description: 'A translation memory in TMX 1.1 to 1.4, of two or more languages',
  create: (): Reader => ({
    extensions: ['.tmx'],
    recognizes: (lines) => startsAsXml(lines, 'tmx'),
    pairs: (input) => pairsAmong(readTmx(input, { needsPairs: true }), input),
    memory: (input) => readTmx(input, { needsPairs: false }),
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

async function* readTmx(input: Input, demands: { needsPairs: boolean }): AsyncGenerator<MemoryPart> {
  const tape = new Tape();
  const picker = new SidePicker(input, demands);
  let header: Element | undefined;
  let units = 0;
  for await (const { element, ancestors, line } of tape.units(input, {
    roots: ['tmx'],
    units: ['header', 'tu'],
  })) {
    if (element.name === 'header') {
      header = element;
      continue;
    }
    if (units++ === 0) yield startOf(tape.cut(ancestors.at(-1)?.opened), ancestors[0], header);
    const variants = childrenNamed(element, 'tuv');
    const sides = picker.pick(variants, header?.attributes.srclang);
    yield { unit: { line, cells: cellsOf(element, variants, sides) }, original: tape.cut(element.closed) };
  }
  yield units > 0
    ? { original: tape.cut(), edge: 'end' }
    : { original: tape.cut(), edge: 'start', dialect: 'tmx empty' };
  picker.finish();
}

function startOf(original: string, root: Element, header: Element | undefined): MemoryPart {
  const hasMore = header?.children.some((child) => typeof child !== 'string');
  const extras = hasMore ? ['headers with notes or properties'] : [];
  return { original, edge: 'start', dialect: `tmx ${JSON.stringify(root.attributes)}`, extras };
}

function cellsOf(unit: Element, variants: readonly Element[], sides: Partial<Sides<Element>>): TableRow {
  const cells = new Cells();
  cells.add('id', unit.attributes.tuid);
  for (const variant of variants) {
    const side = SIDES.find((candidate) => sides[candidate] === variant);
    const segments = childrenNamed(variant, 'seg');
    // Some programs leave out the `seg`.
    const bare = variant.children.filter((child) => typeof child === 'string').join('');
    const nodes = segments.length > 0 ? segments.flatMap(({ children }) => children) : [bare.trim()];
    const column = addText(cells, side ?? languageColumn(languageOf(variant)), nodes);
    if (side !== undefined) cells.add(`${side}.lang`, languageOf(variant));
    addMetadata(cells, variant, column);
  }
  addMetadata(cells, unit);
  return cells.toRow();
}

function addMetadata(cells: Cells, { attributes, children }: Element, owner?: string): void {
  const prefix = owner === undefined ? '' : `${owner}.`;
  for (const [name, value] of Object.entries(attributes))
    if (columnNamed(prefix + name).kind === 'attribute') cells.add(prefix + name, value);
  for (const child of children) {
    if (typeof child === 'string') continue;
    if (child.name === 'note') cells.add(`${prefix}note`, contentOf(child));
    if (child.name === 'prop')
      cells.add(propertyColumn(child.attributes.type ?? '', owner), contentOf(child));
  }
}
