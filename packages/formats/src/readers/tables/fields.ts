import { type Input, IsoglossError } from '@isogloss/core';
import { likeness, namesOfLanguage } from '../../languages.js';
import { quoted } from '../../printable.js';

// Which column of a table, or key of a JSON record, holds which field.

export interface Fields {
  /** Each field with the names that it goes by, the best first. */
  readonly names: Readonly<Record<string, readonly string[]>>;
  readonly required: readonly string[];
  /** The fields of a table without a header, for each number of columns from one. */
  readonly byPosition: readonly (readonly string[] | undefined)[];
  /** Whether the other columns are wanted too. */
  readonly keepsAll?: boolean;
}

const SOURCE = ['source', 'src', 'source_text', 'src_text'];
const TARGET = ['target', 'tgt', 'trg', 'target_text', 'tgt_text', 'trg_text'];

export const DOCUMENT_FIELDS: Fields = {
  names: {
    id: ['id', '_id', 'doc_id', 'document_id', 'query_id'],
    text: ['text'],
    url: ['url'],
    group: ['group'],
  },
  required: ['text'],
  byPosition: [['text'], ['id', 'text']],
};

export const PAIR_FIELDS: Fields = {
  names: { id: ['id'], source: SOURCE, target: TARGET, label: ['label'] },
  required: ['source', 'target'],
  byPosition: [undefined, ['source', 'target']],
};

export const MEMORY_FIELDS: Fields = { ...PAIR_FIELDS, keepsAll: true };

export const DICTIONARY_FIELDS: Fields = {
  names: {
    source: SOURCE,
    target: TARGET,
    target_given_source: ['target_given_source', 'probability', 'score', 'weight', 'count'],
    source_given_target: ['source_given_target'],
  },
  required: ['source', 'target'],
  byPosition: [undefined, ['source', 'target'], ['source', 'target', 'target_given_source']],
};

export const LINK_FIELDS: Fields = {
  names: {
    source_id: [
      'source_id',
      'query_id',
      'idx_translated',
      'src_index',
      'source_url',
      'src_url',
      'url1',
      ...SOURCE,
    ],
    target_id: [
      'target_id',
      'document_id',
      'idx_trg',
      'trg_index',
      'target_url',
      'trg_url',
      'url2',
      ...TARGET,
    ],
    score: ['score', 'mt_doc_aligner_score', 'probability'],
    decision: ['decision'],
  },
  required: ['source_id', 'target_id'],
  byPosition: [
    undefined,
    ['source_id', 'target_id'],
    ['source_id', 'target_id', 'score'],
    ['source_id', 'target_id', 'score', 'decision'],
  ],
};

const ALL_FIELDS = [DOCUMENT_FIELDS, PAIR_FIELDS, DICTIONARY_FIELDS, LINK_FIELDS];

/** `Source ID`, `sourceId` and `source_id` are one name. */
function plain(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

const KNOWN_NAMES = new Set(ALL_FIELDS.flatMap(({ names }) => Object.values(names).flat().map(plain)));

export function isKnownName(name: string): boolean {
  return KNOWN_NAMES.has(plain(name));
}

/** Among entries with tabs, as in OmegaT's glossaries. */
export function isGlossaryComment(line: string): boolean {
  return line.startsWith('#') && !line.includes('\t');
}

/** The user's choice of columns, without those that are meant for another kind of file. */
export function chosenColumns({ columns = {} }: Input, fields: Fields): Map<string, string> {
  const known = new Set(ALL_FIELDS.flatMap(({ names }) => Object.keys(names)));
  const unknown = Object.keys(columns).find((field) => !known.has(field));
  if (unknown !== undefined) {
    throw new IsoglossError('usage', `--columns has no field ${quoted(unknown)}.`, {
      remedy: `Its fields are: ${[...known].join(', ')}.`,
    });
  }
  return new Map(Object.entries(columns).filter(([field]) => Object.hasOwn(fields.names, field)));
}

/** As in `French (France)` or `Source (en-US)`. */
export const WITH_BRACKETS = /^\s*(\p{L}{2,30}) ?[([]([\p{L} ,_-]{2,30})[)\]]\s*$/u;

/** Whether one of a text file's first lines names the columns, or keys, of pairs. */
export function namesPairColumns(input: Input): boolean {
  return input
    .firstLines()
    .slice(0, 20)
    .some(({ text }) => {
      const keys = Array.from(text.matchAll(/"([^"]{1,40})"\s*:/g), ([, key]) => key);
      const names = keys.length > 0 ? keys : text.replaceAll('"', '').split(/[\t,;|]/, 1000);
      return locateFields(names, PAIR_FIELDS, input).problem === undefined;
    });
}

/** Where each field is among `names`. `problem` says why they will not do. */
export interface Located {
  readonly positions: ReadonlyMap<string, number>;
  readonly problem?: string;
}

export function locateFields(names: readonly string[], fields: Fields, input: Input): Located {
  const chosen = chosenColumns(input, fields);
  const plainNames = names.map(plain);
  const positions = new Map<string, number>();
  const where = (test: (name: string, index: number) => boolean): number[] =>
    names.flatMap((name, index) =>
      test(name, index) && ![...positions.values()].includes(index) ? [index] : [],
    );
  const called = (wanted: string): number[] => {
    const [exact, key] = [where((name) => name === wanted), plain(wanted)];
    return exact.length > 0 ? exact : where((_, index) => plainNames[index] === key);
  };

  function* candidates(field: string): Generator<number[]> {
    const own = chosen.get(field);
    for (const name of own === undefined ? fields.names[field] : [own]) yield called(name);
    const language = own === undefined ? languageOf(field, input) : undefined;
    if (language === undefined) return;
    for (const level of [2, 1]) yield where((name) => name.length < 20 && likeness(name, language) === level);
    const ownNames = namesOfLanguage(language);
    for (const name of ownNames) yield called(name);
    yield where((name) => {
      const [, before, inside] = WITH_BRACKETS.exec(name) ?? [];
      if (before === undefined) return false;
      const isLabel = isKnownName(before) && likeness(inside, language) > 0;
      return isLabel || ownNames.some((own) => plain(own) === plain(before));
    });
  }

  // The user's choices and the required fields come first: "id" is also the code of Indonesian.
  let problem: string | undefined;
  for (const field of new Set([...chosen.keys(), ...fields.required, ...Object.keys(fields.names)])) {
    let found: number[] = [];
    for (found of candidates(field)) if (found.length > 0) break;
    if (found.length > 0) positions.set(field, found[0]);
    if (found.length > 1) problem ??= `More than one column or key could be "${field}"`;
    if (found.length === 0 && (chosen.has(field) || fields.required.includes(field))) {
      problem ??= `There is no column or key ${quoted(chosen.get(field) ?? field)}`;
    }
  }
  const listed = names.slice(0, 12).map(quoted).join(', ');
  return { positions, problem: problem && `${problem} among ${listed || 'none'}.` };
}

function languageOf(field: string, { language, languages }: Input): string | undefined {
  if (field === 'text') return language;
  return field.match(/^source(_id)?$/)
    ? languages?.source
    : field.match(/^target(_id)?$/)
      ? languages?.target
      : undefined;
}

export function columnsRemedy({ required }: Fields): string {
  return `Rename them, or name yours with --columns ${required.map((field) => `${field}=NAME`).join(',')}.`;
}
