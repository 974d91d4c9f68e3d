import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { attributeOf, childAt, type Element } from '../../xml/units.js';
import { openArchive } from '../archive.js';
import { LINE_BREAK, Paragraphs, type Style } from '../paragraphs.js';
import { isSymbolFont } from '../shown.js';
import { notingHiddenText, wholeFileReader } from '../whole-file.js';
import { NamedStyles } from './styles.js';

const CHARACTERS = new Map([
  ['s', ' '],
  ['tab', '\t'],
  ['line-break', LINE_BREAK],
]);

/** Comments, tracked deletions, the marks of notes, readings above kanji, and what describes or embeds a picture. */
const NOT_TEXT = new Set(
  'annotation tracked-changes note-citation ruby-text desc binary-data object page-number'.split(' '),
);
const FURNITURE = /^(page-number|date-time|footer|header)$/;
/** A cell of one of these types shows a value, and no text. */
const VALUE = /^(float|percentage|currency|date|time|boolean)$/;

export const openDocumentReader = definePlugin('reader', {
  name: 'opendocument',
  description: 'An OpenDocument text, presentation or spreadsheet as one document',
  create: (): Reader => wholeFileReader(['.odt', '.ott', '.odp', '.ods'], readOpenDocument),
});

async function readOpenDocument(input: Input): Promise<MarkedText> {
  const archive = await openArchive(input, 'an OpenDocument file', (name) =>
    /^(content|styles)\.xml$/.test(name),
  );
  const styles = new NamedStyles();
  const [body, notes] = [new Paragraphs(input.name), new Paragraphs(input.name)];
  if (archive.parts.has('styles.xml')) {
    for await (const { element } of archive.units('styles.xml', {
      roots: ['document-styles'],
      units: ['style'],
    }))
      define(styles, element);
  }
  const content = archive.units('content.xml', { roots: ['document-content'], units: ['style', 'p', 'h'] });
  for await (const { element, ancestors } of content) {
    if (element.name === 'style') define(styles, element);
    else if (!ancestors.some(isNotText)) {
      const hidden = ancestors.some((ancestor) => isHidden(ancestor, styles));
      addParagraph(element, hidden, { styles, paragraphs: body, notes });
    }
  }
  body.append(notes);
  return notingHiddenText(body, input);
}

function define(styles: NamedStyles, element: Element): void {
  const text = childAt(element, 'text-properties');
  const [weight, slant, underline, position, font] = [
    'font-weight',
    'font-style',
    'text-underline-style',
    'text-position',
    'font-name',
  ].map((name) => attributeOf(text, name));
  const display =
    attributeOf(text, 'display') ??
    attributeOf(childAt(element, 'table-properties'), 'display') ??
    attributeOf(childAt(element, 'drawing-page-properties'), 'visibility');
  styles.define(attributeOf(element, 'name'), attributeOf(element, 'parent-style-name'), {
    ...(weight && { bold: weight === 'bold' || Number(weight) >= 600 }),
    ...(slant && { italic: slant !== 'normal' }),
    ...(underline && { underline: underline !== 'none' }),
    ...(position && { script: scriptAt(position) }),
    ...(font && { symbol: isSymbolFont(font) }),
    ...(display && { hidden: /^(none|false|hidden)$/.test(display) }),
  });
}

/** From `super 58%`, `-33% 58%` or `0% 100%`. */
function scriptAt(position: string): Style['script'] {
  if (/^(sub|-)/.test(position)) return 'sub';
  return Number.parseFloat(position) === 0 ? undefined : 'super';
}

function isNotText(element: Element): boolean {
  return (
    NOT_TEXT.has(element.name) ||
    FURNITURE.test(attributeOf(element, 'class') ?? '') ||
    (element.name === 'table-cell' && VALUE.test(attributeOf(element, 'value-type') ?? ''))
  );
}

function isHidden(element: Element, styles: NamedStyles): boolean {
  return (
    (element.name === 'section' && attributeOf(element, 'display') === 'none') ||
    attributeOf(element, 'is-hidden') === 'true' ||
    attributeOf(element, 'visibility') === 'collapse' ||
    styles.get(attributeOf(element, 'style-name')).hidden === true
  );
}

interface Output {
  readonly styles: NamedStyles;
  readonly paragraphs: Paragraphs;
  readonly notes: Paragraphs;
}

/** A frame's paragraphs follow the one that holds it, and notes come at the end, as they do in a Word file. */
function addParagraph(paragraph: Element, hidden: boolean, output: Output): void {
  const { styles, paragraphs, notes } = output;
  const inner: Parameters<typeof addParagraph>[] = [];

  /** `aside` is where paragraphs go, inside a frame or a note. Only they hold text there. */
  function addChildren(parent: Element, style: Style, aside?: Paragraphs): void {
    for (const child of parent.children) {
      if (typeof child === 'string') {
        if (aside === undefined) paragraphs.add(child.replaceAll('\t', ' '), style);
      } else if (child.name === 'p' || child.name === 'h') {
        inner.push([child, style.hidden === true, { ...output, paragraphs: aside ?? paragraphs }]);
      } else if (!isNotText(child)) {
        const own: Style = {
          ...style,
          ...(child.name === 'span' && styles.get(attributeOf(child, 'style-name'))),
          ...(child.name === 'a' && { link: attributeOf(child, 'href') ?? '' }),
          ...(isHidden(child, styles) && { hidden: true }),
        };
        paragraphs.add(CHARACTERS.get(child.name) ?? '', own);
        const isDrawing = attributeOf(child, 'anchor-type') !== undefined || child.name === 'frame';
        addChildren(
          child,
          own,
          child.name === 'note' ? notes : (aside ?? (isDrawing ? paragraphs : undefined)),
        );
      }
    }
  }

  addChildren(paragraph, { hidden, ...styles.ofBlock(attributeOf(paragraph, 'style-name')) });
  paragraphs.end();
  for (const each of inner) addParagraph(...each);
}
