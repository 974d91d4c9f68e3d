import type { TableRow } from '@isogloss/core';
import { LIMITS } from '../limits.js';
import { cellOf, textOf } from '../writers/cells.js';
import type { Cells } from './columns.js';
import { contentOf, NOT_XML, type Node, serialized, type Tag } from './xml.js';

// A text with its inline codes is held as the content of a TMX `seg`, whatever format it came from.

/** The elements of TMX 1.4 that a `seg` may hold, with their attributes. All but `hi` hold the original's codes. */
const ELEMENTS = new Map([
  ['bpt', ['i', 'x', 'type']],
  ['ept', ['i']],
  ['it', ['pos', 'x', 'type']],
  ['ph', ['x', 'assoc', 'type']],
  ['ut', ['x']],
  ['sub', ['datatype', 'type']],
  ['hi', ['x', 'type']],
]);

const BREAK_TYPE = /^(x-)?([lpc]b|br|tab|(line-?)?break|space|nbsp)$/i;
/** A break, a tab or a block's edge in HTML, Word, ODF, RTF or a program's string. */
const BREAK_CODE =
  /^\s+$|<\/?(\w+:)?(br|cr|tab|line-break|p|div|li|td)[\s/>]|\\(line|par|tab)\b|^(\\[nrt])+$|^&nbsp;$/i;

/** The text without its codes. One that breaks the line keeps the words around it apart. */
export function plainText(nodes: readonly Node[]): string {
  let [text, isBroken] = ['', false];
  function visit(node: Node): void {
    if (typeof node === 'string') {
      if (node === '') return;
      text += isBroken && /\S/.test(text.slice(-1)) && /^\S/.test(node) ? ` ${node}` : node;
      isBroken = false;
    } else if (node.name === 'hi' || !ELEMENTS.has(node.name)) node.children.forEach(visit);
    else isBroken ||= BREAK_TYPE.test(node.attributes.type ?? '') || BREAK_CODE.test(contentOf(node));
  }
  nodes.forEach(visit);
  return text;
}

/** Adds a text and, if it has codes, its markup. Returns the text's column. */
export function addText(cells: Cells, column: string, nodes: readonly Node[]): string {
  const own = cells.add(column, plainText(nodes));
  if (nodes.some((node) => typeof node !== 'string'))
    cells.add(`${own}.markup`, nodes.map(serialized).join(''));
  return own;
}

/** A cell's text with its codes. Markup that no longer fits the text, which has been edited, gives none. */
export type InlineReader = (row: TableRow, column: string) => readonly Node[];

export async function loadInlineReader(): Promise<InlineReader> {
  const { SaxesParser } = await import('saxes');
  function parse(markup: string): readonly Node[] {
    const path: (Tag & { children: Node[] })[] = [{ name: 'seg', attributes: {}, children: [] }];
    const parser = new SaxesParser({ fragment: true });
    parser.on('text', (text) => void path.at(-1)?.children.push(text));
    parser.on('closetag', () => void path.pop());
    parser.on('opentag', ({ name, attributes }) => {
      const allowed = ELEMENTS.get(name);
      if (allowed === undefined || path.length > LIMITS.nesting) throw new SyntaxError('not inline markup');
      const kept = Object.entries(attributes).filter(([key]) => allowed.includes(key));
      const element = { name, attributes: Object.fromEntries(kept), children: [] };
      path.at(-1)?.children.push(element);
      path.push(element);
    });
    parser.write(markup).close();
    return path[0].children;
  }
  return (row, column) => {
    const [text, markup] = [textOf(row, column), cellOf(row, `${column}.markup`)];
    if (typeof markup !== 'string') return [text];
    try {
      const nodes = parse(markup);
      return plainText(nodes) === text.replace(NOT_XML, ' ') ? nodes : [text];
    } catch {
      return [text];
    }
  };
}
