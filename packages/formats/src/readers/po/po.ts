import {
  definePlugin,
  type Input,
  type MemoryPart,
  primaryLanguage,
  type Reader,
  type Unit,
  z,
} from '@isogloss/core';
import { Cells, turnedRound } from '../../memories/columns.js';
import { FUZZY, pairsAmong } from '../../memories/pairs.js';
import { directionOf } from '../../memories/varieties.js';
import { quoted } from '../../printable.js';
import { type Entry, entriesOf, unescaped } from './entries.js';
import { pluralForm } from './plural-forms.js';

interface Catalogue {
  readonly source?: string;
  readonly target?: string;
  /** The forms that translate `msgid` and `msgid_plural`. */
  readonly forms: readonly number[];
}

/** A count that takes the ordinary plural, where 2 may take a dual or a paucal. */
const MANY = 5;

export const poReader = definePlugin('reader', {
  name: 'po',
  description: 'A gettext catalogue: a pair for each translated message, and one more for its plural',
  options: {
    fuzzy: z.boolean().default(false).describe('Also take the translations that are marked as guesses'),
  },
  create: ({ fuzzy }): Reader => ({
    extensions: ['.po', '.pot'],
    recognizes: (lines) => lines.some((line) => line.startsWith('msgid "')),
    pairs: (input) => pairsAmong(readPo(input, fuzzy), input, { numbersPairs: true }),
    memory: (input) => readPo(input, fuzzy),
  }),
});

/** The header's charset is not trusted: editors save as UTF-8 and leave it as it was. */
async function* readPo(input: Input, takesFuzzy: boolean): AsyncGenerator<MemoryPart> {
  let catalogue: Catalogue = { forms: [0, 1] };
  // Two catalogues may hold the same message, so their texts are never joined.
  yield { edge: 'start', dialect: `po ${input.name}` };
  for await (const entry of entriesOf(input)) {
    const { original, line, fields } = entry;
    const translation = fields.get('msgstr') ?? fields.get('msgstr[0]');
    if (line === 0) yield { original };
    else if (!entry.isSound || !fields.has('msgid') || translation === undefined)
      input.reject('The entry is not a msgid with its msgstr, each in closed quotes.', line);
    else if (fields.get('msgid')?.escaped === '' && !fields.has('msgctxt')) {
      catalogue = catalogueOf(unescaped(translation.escaped), input);
      yield { original: original.replace(/(?<=charset=)[\w-]+/, 'UTF-8'), extras: ['catalogue headers'] };
    } else yield* partsOf(entry, catalogue, input, takesFuzzy);
  }
}

function catalogueOf(header: string, input: Input): Catalogue {
  const value = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)`, 'im').exec(header)?.[1].trim() || undefined;
  const [stated, target] = ['X-Source-Language', 'Language'].map((name) => value(name)?.replaceAll('_', '-'));
  const isOpen = input.languages === undefined && target !== undefined && primaryLanguage(target) !== 'en';
  const source = stated ?? (isOpen ? 'en' : undefined);
  if (source !== stated)
    input.note('Its messages are taken to be in English. If they are not, pass --langs.');
  if (directionOf({ target }, input.languages) === undefined)
    input.note(`The catalogue says that it is in ${quoted(target ?? '')}, which --langs does not name.`);
  const rule = value('Plural-Forms');
  const forms = [1, MANY].map((count) => pluralForm(rule ?? '', count));
  const isKnown = forms.every((form) => form !== undefined);
  if (rule !== undefined && !isKnown)
    input.note('Its Plural-Forms cannot be read, so the first two forms are taken as singular and plural.');
  return { source, target, forms: isKnown ? [...new Set(forms)] : [0, 1] };
}

function* partsOf(
  entry: Entry,
  catalogue: Catalogue,
  input: Input,
  takesFuzzy: boolean,
): Generator<MemoryPart> {
  const { original, line, fields, comments } = entry;
  const text = (keyword: string): string | undefined => {
    const field = fields.get(keyword);
    return field && unescaped(field.escaped, input.encoding);
  };
  const marked = (mark: RegExp): string[] =>
    comments.filter((comment) => mark.test(comment)).map((comment) => comment.replace(mark, '').trim());
  const flags = marked(/^#,/).flatMap((list) => list.split(/\s*,\s*/));
  const isReversed = directionOf({ target: catalogue.target }, input.languages) === 'reversed';

  function unitOf(sourceKeyword: string, targetKeyword: string): Unit {
    const cells = new Cells();
    const target = text(targetKeyword) || undefined;
    cells.add('source', text(sourceKeyword));
    cells.add('target', target);
    cells.add('source.lang', catalogue.source);
    cells.add('target.lang', catalogue.target);
    cells.add('context', text('msgctxt'));
    cells.add('note', marked(/^#(\.|\s)/).join('\n') || undefined);
    cells.add('references', marked(/^#:/).join(' ') || undefined);
    cells.add('flags', flags.filter((flag) => flag !== 'fuzzy').join(', ') || undefined);
    const isGuess = flags.includes('fuzzy') && !takesFuzzy;
    const unfinished = target === undefined ? 'untranslated' : isGuess ? FUZZY : undefined;
    return { line, cells: isReversed ? turnedRound(cells.toRow()) : cells.toRow(), unfinished };
  }

  if (!fields.has('msgid_plural') || fields.has('msgstr')) {
    yield { unit: unitOf('msgid', fields.has('msgstr') ? 'msgstr' : 'msgstr[0]'), original };
    return;
  }
  // A form cannot leave its entry, so only its translation counts as its own stretch.
  let at = 0;
  for (const [keyword, { start, end }] of fields) {
    const role = catalogue.forms.findIndex((form) => keyword === `msgstr[${form}]`);
    if (role < 0) continue;
    yield { original: original.slice(at, start) };
    yield {
      unit: unitOf(role === 0 ? 'msgid' : 'msgid_plural', keyword),
      original: original.slice(start, end),
    };
    at = end;
  }
  if (at === 0) yield { unit: unitOf('msgid', `msgstr[${catalogue.forms[0]}]`) };
  const hasMore =
    [...fields.keys()].filter((keyword) => keyword.startsWith('msgstr')).length > catalogue.forms.length;
  const extras = [
    'links between a singular and its plural',
    ...(hasMore ? ['entries with further plural forms'] : []),
  ];
  yield { original: original.slice(at), extras };
}
