import type { MarkedText } from '@isogloss/core';
import { definePlugin, type Input, type Reader } from '@isogloss/core';
import { attributeOf, childAt, type Element, textOf } from '../../xml/units.js';
import type { Archive } from '../archive.js';
import { LINE_BREAK, Paragraphs, type Style } from '../paragraphs.js';
import { isSymbolFont } from '../shown.js';
import { notingHiddenText, wholeFileReader } from '../whole-file.js';
import { addFigures } from './drawing.js';
import { isOn, openPackage, type Relationships, relationshipsOf } from './package.js';
import { NamedStyles } from './styles.js';

const BODY = { roots: ['document', 'footnotes', 'endnotes'], units: ['p', 'altChunk'] };

/** Elements that stand for a character, or in an equation begin with one. */
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', LINE_BREAK],
  ['cr', LINE_BREAK],
  ['noBreakHyphen', '-'],
  ['den', '/'],
  ['rad', '√'],
]);

/** Properties, tracked deletions, readings above kanji, and the second copy of each text box. */
const NOT_TEXT = new Set(['pPr', 'del', 'moveFrom', 'rt', 'Fallback']);

const SWITCHES = { b: 'bold', i: 'italic', u: 'underline', vanish: 'hidden' } as const;
const SCRIPTS = new Map<string | undefined, Style['script']>([
  ['superscript', 'super'],
  ['subscript', 'sub'],
  ['sup', 'super'],
  ['sub', 'sub'],
]);

export const docxReader = definePlugin('reader', {
  name: 'docx',
  description: 'A Word file as one document, with a line for each paragraph',
  create: (): Reader => wholeFileReader(['.docx', '.docm', '.dotx'], readWord),
});

/** The body, then the notes. Headers and footers are the same on every page, and are left out. */
async function readWord(input: Input): Promise<MarkedText> {
  const { archive, main } = await openPackage(input, 'a .docx file', 'word/document.xml');
  const related = await relationshipsOf(archive, main);
  const styles = await stylesOf(archive);
  const paragraphs = new Paragraphs(input.name);
  const losses = new Set<string>();
  const notes = ['word/footnotes.xml', 'word/endnotes.xml'].filter((part) => archive.parts.has(part));
  for (const part of [main, ...notes]) {
    const links = part === main ? related : await relationshipsOf(archive, part);
    const addParagraph = createParagraphReader(paragraphs, styles, links, losses);
    for await (const { element, ancestors } of archive.units(part, BODY)) {
      if (element.name === 'altChunk')
        losses.add('It embeds another file, which is not read. Saving it again from Word merges the two.');
      else if (!ancestors.some(({ name }) => NOT_TEXT.has(name))) addParagraph(element);
    }
  }
  await addFigures(paragraphs, archive, related);
  for (const loss of losses) input.note(loss);
  return notingHiddenText(paragraphs, input);
}

async function stylesOf(archive: Archive): Promise<NamedStyles> {
  const styles = new NamedStyles();
  if (!archive.parts.has('word/styles.xml')) return styles;
  for await (const { element } of archive.units('word/styles.xml', { roots: ['styles'], units: ['style'] }))
    styles.define(attributeOf(element, 'styleId'), valueAt(element, 'basedOn'), runStyleOf(element));
  return styles;
}

function valueAt(element: Element, ...path: string[]): string | undefined {
  return attributeOf(childAt(element, ...path), 'val');
}

/** Only what the run properties of an element set, so that the rest is inherited. */
export function runStyleOf(element: Element): Style {
  const style: { -readonly [K in keyof Style]: Style[K] } = {};
  for (const [name, key] of Object.entries(SWITCHES))
    if (childAt(element, 'rPr', name)) style[key] = isOn(valueAt(element, 'rPr', name));
  if (childAt(element, 'rPr', 'vertAlign')) style.script = SCRIPTS.get(valueAt(element, 'rPr', 'vertAlign'));
  const font = attributeOf(childAt(element, 'rPr', 'rFonts'), 'ascii') ?? valueAt(element, 'rPr', 'rFont');
  if (font !== undefined) style.symbol = isSymbolFont(font);
  return style;
}

function createParagraphReader(
  paragraphs: Paragraphs,
  styles: NamedStyles,
  links: Relationships,
  losses: Set<string>,
): (paragraph: Element) => void {
  /** For each open field, whether its code is being read. A code may hold the results of other fields. */
  const fields: boolean[] = [];

  function addParagraph(paragraph: Element, hidden = false): void {
    const boxed: [Element, boolean | undefined][] = [];
    const style = { hidden, ...styles.ofBlock(valueAt(paragraph, 'pPr', 'pStyle')) };
    addChildren(paragraph, style, boxed);
    // A paragraph whose own mark is deleted runs on into the next.
    if (!childAt(paragraph, 'pPr', 'rPr', 'del')) paragraphs.end();
    for (const [inner, isHidden] of boxed) addParagraph(inner, isHidden);
  }

  /** The paragraphs of a text box are put in `boxed`, so that they do not cut the sentence that holds it. */
  function addChildren(parent: Element, style: Style, boxed: [Element, boolean | undefined][]): void {
    for (const child of parent.children) {
      if (typeof child === 'string' || NOT_TEXT.has(child.name)) continue;
      if (child.name === 'p') boxed.push([child, style.hidden]);
      else if (child.name === 'fldChar') onField(attributeOf(child, 'fldCharType'));
      else {
        if (fields.at(-1) !== true) addCharacters(child, style);
        addChildren(child, { ...style, ...styleOf(child) }, boxed);
      }
    }
  }

  function onField(step: string | undefined): void {
    if (step !== 'begin') fields.pop();
    if (step !== 'end') fields.push(step === 'begin' || fields.at(-1) === true);
  }

  /** Only `t` holds text: what lies elsewhere is a field's code or a drawing's position. */
  function addCharacters(element: Element, style: Style): void {
    if (element.name === 't')
      paragraphs.add(
        textOf(element, () => ''),
        style,
      );
    else if (element.name !== 'sym') paragraphs.add(CHARACTERS.get(element.name) ?? '', style);
    else {
      const character = String.fromCharCode(Number.parseInt(attributeOf(element, 'char') ?? '', 16));
      const symbol = isSymbolFont(attributeOf(element, 'font'));
      if (symbol || !/\p{Co}/u.test(character)) paragraphs.add(character, { ...style, symbol });
      else losses.add('It has pictures from a font such as Wingdings, which are left out.');
    }
  }

  function styleOf(element: Element): Style {
    if (element.name === 'r')
      return { ...styles.get(valueAt(element, 'rPr', 'rStyle')), ...runStyleOf(element) };
    if (element.name === 'hyperlink')
      return {
        link: links.get(attributeOf(element, 'id'))?.target ?? `#${attributeOf(element, 'anchor') ?? ''}`,
      };
    return SCRIPTS.has(element.name) ? { script: SCRIPTS.get(element.name) } : {};
  }

  return addParagraph;
}
