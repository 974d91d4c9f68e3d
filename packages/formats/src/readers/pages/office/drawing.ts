import { attributeOf, childAt, type Element, textOf } from '../../xml/units.js';
import type { Archive } from '../archive.js';
import { LINE_BREAK, type Paragraphs, type Style } from '../paragraphs.js';
import { isSymbolFont } from '../shown.js';
import { isOn, type Relationships, targetsOf } from './package.js';

// DrawingML: the text of slides, and of the diagrams and charts in any Office file.

/** Adds the paragraphs at any depth of an element. */
export function addDrawing(
  paragraphs: Paragraphs,
  element: Element,
  links: Relationships,
  hidden = false,
): void {
  if (element.name === 'Fallback') return;
  if (element.name === 'r' || element.name === 'fld') addRun(paragraphs, element, links, hidden);
  else if (element.name === 'br') paragraphs.add(LINE_BREAK);
  else
    for (const child of element.children)
      if (typeof child !== 'string') addDrawing(paragraphs, child, links, hidden);
  if (element.name === 'p') paragraphs.end();
}

function addRun(paragraphs: Paragraphs, run: Element, links: Relationships, hidden: boolean): void {
  const [properties, content] = [childAt(run, 'rPr'), childAt(run, 't')];
  if (content === undefined) return;
  const { b = '0', i = '0', u = 'none', baseline = '0' } = properties?.attributes ?? {};
  const [link, rise] = [childAt(properties, 'hlinkClick'), Number.parseFloat(baseline)];
  const usesSymbol = (font: string): boolean =>
    isSymbolFont(attributeOf(childAt(properties, font), 'typeface'));
  const style: Style = {
    hidden,
    bold: isOn(b),
    italic: isOn(i),
    underline: isOn(u),
    script: rise > 0 ? 'super' : rise < 0 ? 'sub' : undefined,
    link: link && (links.get(attributeOf(link, 'id'))?.target ?? ''),
  };
  // The font `sym` is for the characters of the private use area alone.
  for (const [index, piece] of textOf(content, () => '')
    .split(/([\uf020-\uf0ff]+)/)
    .entries())
    paragraphs.add(piece, {
      ...style,
      symbol: usesSymbol('latin') || (index % 2 === 1 && usesSymbol('sym')),
    });
}

/** The text of the SmartArt, and the titles of the charts, that a part shows. */
export async function addFigures(
  paragraphs: Paragraphs,
  archive: Archive,
  links: Relationships,
): Promise<void> {
  for (const part of targetsOf(links, 'diagramData', 'chart')) {
    for await (const { element } of archive.units(part, { roots: ['dataModel', 'chartSpace'], units: ['p'] }))
      addDrawing(paragraphs, element, new Map());
  }
}
