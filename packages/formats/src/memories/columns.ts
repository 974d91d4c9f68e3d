import type { TableRow } from '@isogloss/core';
import { namesOfLanguage } from '../languages.js';

// How a unit of a memory lies in a row. `source`, `target` and tags such as `de` hold its texts. `id`, `note` and
// TMX's attributes go by those names, and any other column is a property. `target.note` belongs to one text, and so
// do `target.lang` and `target.markup`. A name that comes again gets `#2`, `#3`.

export interface Column {
  readonly kind: 'id' | 'text' | 'lang' | 'markup' | 'note' | 'attribute' | 'property';
  /** The language of a text, the name of an attribute or the type of a property. */
  readonly name: string;
  /** The column of the text that it belongs to, unless it belongs to the unit. */
  readonly owner?: string;
}

const OF_VARIANTS =
  'o-encoding datatype usagecount lastusagedate creationtool creationtoolversion creationdate creationid changedate changeid o-tmf';
const VARIANT_ATTRIBUTES = new Set(OF_VARIANTS.split(' '));
const UNIT_ATTRIBUTES = new Set([...VARIANT_ATTRIBUTES, 'segtype', 'srclang']);

/** Codes of languages that are likelier to head a column as words. */
const WORDS = new Set(['id', 'no', 'new', 'man', 'day', 'del', 'car', 'men', 'sum', 'ain', 'bin', 'tag']);

const COLUMNS_KEPT = 10_000;
const known = new Map<string, Column>();

export function columnNamed(header: string): Column {
  let column = known.get(header);
  if (column === undefined) {
    column = parseColumn(header);
    if (known.size < COLUMNS_KEPT) known.set(header, column);
  }
  return column;
}

function parseColumn(header: string): Column {
  const whole = header.replace(/#\d+$/, '');
  const [, before, after] = /^([^.]+)\.(.+)$/s.exec(whole) ?? [];
  const owner = before !== undefined && columnNamed(before).kind === 'text' ? before : undefined;
  const name = owner === undefined ? whole : after;
  if (owner === undefined) {
    if (header === 'id') return { kind: 'id', name };
    if (header === 'source' || header === 'target' || isLanguageTag(name)) return { kind: 'text', name };
    if (name.startsWith('lang:')) return { kind: 'text', name: name.slice('lang:'.length) };
  } else if (name === 'lang' || name === 'markup') return { kind: name, name, owner };
  if (name === 'note') return { kind: 'note', name, owner };
  if ((owner === undefined ? UNIT_ATTRIBUTES : VARIANT_ATTRIBUTES).has(name))
    return { kind: 'attribute', name, owner };
  return {
    kind: 'property',
    name: name.startsWith('prop:') ? name.slice('prop:'.length).replace(/#$/, '') : `x-${name}`,
    owner,
  };
}

function isLanguageTag(name: string): boolean {
  const isShaped = /^([a-z]{2,3}|[A-Z]{2})(-[A-Z][a-z]{3})?(-([A-Za-z]{2}|\d{3}))?$/.test(name);
  if (!isShaped || WORDS.has(name.toLowerCase())) return false;
  // A long code of a language that has a short one, such as `src` or `cat`, is something else.
  return (
    new Intl.Locale(name).language === name.split('-')[0].toLowerCase() && namesOfLanguage(name).length > 0
  );
}

export function languageColumn(tag: string): string {
  const { kind, name } = columnNamed(tag);
  return kind === 'text' && name === tag && tag !== 'source' && tag !== 'target' ? tag : `lang:${tag}`;
}

/** The type without its `x-`, wherever that would be read back as the same property. */
export function propertyColumn(type: string, owner?: string): string {
  const prefix = owner === undefined ? '' : `${owner}.`;
  const short = prefix + type.slice('x-'.length);
  const column = columnNamed(short);
  const isSame = column.kind === 'property' && column.name === type && column.owner === owner;
  if (isSame && short !== '' && short === short.trim()) return short;
  // A last `#` keeps the end of a type from being read as a count.
  return `${prefix}prop:${type}${/(#\d*|\s)$/.test(type) ? '#' : ''}`;
}

/** The cells of one unit, as they are found. */
export class Cells {
  readonly #cells = new Map<string, string | number>();
  readonly #uses = new Map<string, number>();

  /** Returns the column that the value got. */
  add(column: string, value: string | number | undefined): string {
    if (value === undefined) return column;
    let free = column;
    while (this.#cells.has(free)) {
      const uses = (this.#uses.get(column) ?? 1) + 1;
      this.#uses.set(column, uses);
      free = `${column}#${uses}`;
    }
    this.#cells.set(free, value);
    return free;
  }

  toRow(): TableRow {
    return Object.fromEntries(this.#cells);
  }
}

/** The same unit, with its source as its target. */
export function turnedRound(cells: TableRow): TableRow {
  const other = (side: string): string => (side === 'source' ? 'target' : 'source');
  return Object.fromEntries(
    Object.entries(cells).map(([column, value]) => [
      column.replace(/^(source|target)(?=\.|$)/, other),
      value,
    ]),
  );
}
