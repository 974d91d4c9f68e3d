import { type Input, IsoglossError } from '@isogloss/core';
import { fault } from '../../input/fault.js';
import { LIMITS, nestedTooDeeply, recordTooLarge, tooManyFields } from '../../limits.js';
import { printable, quoted } from '../../printable.js';

export interface Element {
  /** Without its namespace prefix. */
  readonly name: string;
  readonly attributes: Readonly<Record<string, string | undefined>>;
  readonly children: (Element | string)[];
  /** Offsets in the text, without any white space at its start: just past the opening tag, and the closing one. */
  readonly opened: number;
  closed: number;
}

export interface Unit {
  readonly element: Element;
  /** From the root down, without their children. */
  readonly ancestors: readonly Element[];
  readonly line: number;
}

export interface Vocabulary {
  readonly roots: readonly string[];
  /** The elements that are built whole, one at a time. All else is passed by. */
  readonly units: readonly string[];
  /** Hears of a unit that was rejected, and so is not given. */
  readonly onRejected?: (element: Element) => void;
}

/** Faults that spoil a text and leave the structure sound. */
const BAD_CHARACTER = /disallowed character\.|malformed character entity|undefined entity/;
/** With more than this, the file is not text. */
const BAD_CHARACTERS_IN_UNIT = 10_000;

/** The text of an XML or HTML file, in the encoding that its byte-order mark or its declaration states. */
export async function markupOf(input: Input, maxBytes?: number): Promise<AsyncIterable<string>> {
  return input.text(await statedEncoding(input.head, maxBytes));
}

/** `maxBytes` is how far to look for an HTML `meta` element. */
export async function statedEncoding(head: Uint8Array, maxBytes?: number): Promise<string> {
  const { getEncoding } = await import('encoding-sniffer/sniffer');
  return getEncoding(head, { defaultEncoding: 'utf-8', maxBytes });
}

/** Streams the units of an XML file. The parser reads no DTD, and so expands and fetches nothing. */
export async function* readUnits(
  input: Input,
  text: AsyncIterable<string>,
  { roots, units, onRejected }: Vocabulary,
): AsyncGenerator<Unit> {
  const { SaxesParser } = await import('saxes');
  const parser = new SaxesParser();
  const place = (): { file: string; line: number } => ({ file: input.name, line: parser.line });
  const path: Element[] = [];
  const ready: (Unit & { problem?: string })[] = [];
  let unit: (Unit & { problem?: string }) | undefined;
  let [start, parts, badCharacters, declaresEntities] = [0, 0, 0, false];

  const addText = (piece: string): void => void path.at(-1)?.children.push(piece);
  const countPart = (): void => {
    if (++parts > LIMITS.fields) throw tooManyFields(place());
  };
  const ensureSize = (end: number, limit: number): void => {
    if (end - start > limit) throw recordTooLarge(place(), 'An element', limit);
  };

  parser.on('doctype', (declaration) => {
    declaresEntities = declaration.includes('<!ENTITY');
  });
  parser.on('attribute', countPart);
  parser.on('opentag', ({ name, attributes }) => {
    const opened = parser.position;
    const element: Element = {
      name: name.slice(name.indexOf(':') + 1),
      attributes,
      children: [],
      opened,
      closed: opened,
    };
    if (path.length === 0 && !roots.includes(element.name)) {
      throw fault(input, `The root element is ${quoted(name)}, not "${roots[0]}".`, 'Check the format.');
    }
    if (path.length >= LIMITS.nesting) throw nestedTooDeeply(place());
    if (unit === undefined) {
      [start, parts] = [parser.position, 0];
      if (units.includes(element.name)) {
        unit = { element, ancestors: [...path], line: parser.line };
        // Text is collected only inside a unit: outside one, XLIFF may embed the whole original file.
        parser.on('text', addText);
        parser.on('cdata', addText);
      }
    } else {
      countPart();
      path.at(-1)?.children.push(element);
    }
    path.push(element);
  });
  parser.on('closetag', () => {
    const element = path.pop();
    if (element !== undefined) element.closed = parser.position;
    if (unit === undefined) start = parser.position;
    if (unit === undefined || element !== unit.element) return;
    ensureSize(parser.position, LIMITS.unitBytes);
    ready.push(unit);
    [unit, start, parts, badCharacters] = [undefined, parser.position, 0, 0];
    parser.off('text');
    parser.off('cdata');
  });
  parser.on('error', ({ message }) => {
    if (declaresEntities && message.includes('undefined entity')) {
      throw new IsoglossError(
        'limit',
        'The file uses entities of its own, which are never expanded or fetched.',
        {
          place: place(),
          remedy: 'If you trust it, expand them first with xmllint --noent.',
        },
      );
    }
    const problem = `The XML is not well formed: ${printable(message.replace(/^\d+:\d+: /, '').slice(0, 200))}`;
    if (unit === undefined || !BAD_CHARACTER.test(message))
      throw fault(input, problem, undefined, parser.line);
    if (++badCharacters > BAD_CHARACTERS_IN_UNIT) throw fault(input, problem, undefined, parser.line);
    unit.problem ??= problem;
  });

  function* drain(): Generator<Unit> {
    for (const finished of ready.splice(0)) {
      if (finished.problem === undefined) yield finished;
      else {
        input.reject(finished.problem, finished.line);
        onRejected?.(finished.element);
      }
    }
  }

  let [written, lastMarkup] = [0, -1];
  for await (const whole of text) {
    // Editors and templates put blank lines before the declaration, where XML allows none.
    const piece = written === 0 ? whole.trimStart() : whole;
    parser.write(piece);
    if (piece.includes('<')) lastMarkup = written + piece.lastIndexOf('<');
    written += piece.length;
    // The parser holds on to an unfinished tag or comment, but not to plain text outside a unit.
    ensureSize(written, unit !== undefined || lastMarkup >= start ? LIMITS.unitBytes : LIMITS.recordBytes);
    yield* drain();
  }
  parser.close();
  yield* drain();
}

export function childrenNamed({ children }: Element, name: string): Element[] {
  return children.filter((child): child is Element => typeof child !== 'string' && child.name === name);
}

/** The first element at the end of a path of names. */
export function childAt(element: Element | undefined, ...path: string[]): Element | undefined {
  return path.reduce((parent, name) => parent && childrenNamed(parent, name).at(0), element);
}

/** An attribute by its name without a prefix, which each writer of a file may choose. */
export function attributeOf(element: Element | undefined, name: string): string | undefined {
  for (const key in element?.attributes)
    if (key === name || key.endsWith(`:${name}`)) return element.attributes[key];
  return undefined;
}

/** The text inside an element. `special` gives the text that stands for an inner element, if it is not its content. */
export function textOf({ children }: Element, special: (element: Element) => string | undefined): string {
  let text = '';
  for (const child of children)
    text += typeof child === 'string' ? child : (special(child) ?? textOf(child, special));
  return text;
}
