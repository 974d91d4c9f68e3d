import {
  definePlugin,
  type Input,
  IsoglossError,
  isIsoglossError,
  type Line,
  type MemoryPart,
  type Reader,
  type Sides,
} from '@isogloss/core';
import { gather } from '../input/chunks.js';
import { fault } from '../input/fault.js';
import { splitLines } from '../input/text.js';
import { LIMITS } from '../limits.js';
import { turnedRound } from '../memories/columns.js';
import { pairsAmong } from '../memories/pairs.js';
import { directionOf, OtherLanguagesError } from '../memories/varieties.js';
import { quoted } from '../printable.js';

/** Deflate expands at most a thousandfold, so a piece this small never fills the memory. */
const PIECE_BYTES = 1 << 14;

export const opusReader = definePlugin('reader', {
  name: 'opus',
  description:
    "A zip archive of two parallel files, as OPUS's Moses format: Books.en-fr.en and Books.en-fr.fr",
  create: (): Reader => ({
    extensions: ['.txt.zip'],
    recognizes: (_, name) => /\.zip$/i.test(name),
    pairs: (input) => pairsAmong(readOpus(input), input),
    memory: readOpus,
  }),
});

async function* readOpus(input: Input): AsyncGenerator<MemoryPart> {
  const archive = await gather(input.bytes(), { file: input.name }, LIMITS.corpusBytes);
  try {
    const { stem, languages } = await corpusIn(archive, input);
    const direction = directionOf(languages, input.languages);
    if (direction === undefined)
      throw new OtherLanguagesError(
        input,
        `The corpus is in ${quoted(languages.source)} and ${quoted(languages.target)}.`,
      );
    const [sources, targets] = [languages.source, languages.target].map((language) =>
      linesOf(archive, `${stem}.${language}`, input),
    );
    yield { edge: 'start' };
    for (;;) {
      const [source, target] = [await sources.next(), await targets.next()];
      if (source.done && target.done) return;
      if (source.done || target.done)
        throw fault(input, 'Its two files do not have the same number of lines.');
      const cells = {
        source: source.value.text,
        target: target.value.text,
        'source.lang': languages.source,
        'target.lang': languages.target,
      };
      yield {
        unit: { line: source.value.line, cells: direction === 'reversed' ? turnedRound(cells) : cells },
      };
    }
  } catch (error) {
    throw isIsoglossError(error)
      ? error
      : fault(input, 'This is not a zip archive, or it is damaged.', 'Copy it again.');
  }
}

async function corpusIn(
  archive: Uint8Array,
  input: Input,
): Promise<{ stem: string; languages: Sides<string> }> {
  const { unzipSync } = await import('fflate');
  const names = new Set<string>();
  unzipSync(archive, {
    filter({ name }) {
      names.add(name);
      return false;
    },
  });
  const corpora = [...names].flatMap((name) => {
    const [, stem, source, target] = /^(?!__MACOSX)((?:.*\.)?(\w+)-(\w+))\.\2$/.exec(name) ?? [];
    return names.has(`${stem}.${target}`) ? [{ stem, languages: { source, target } }] : [];
  });
  if (corpora.length === 1) return corpora[0];
  throw fault(
    input,
    'The archive does not hold just one pair of files such as Books.en-fr.en and Books.en-fr.fr.',
    'Unpack it.',
  );
}

function linesOf(archive: Uint8Array, name: string, input: Input): AsyncIterator<Line> {
  const lines = splitLines(unpacked(archive, name, input), input.name, (line) => {
    throw fault(
      input,
      `${quoted(name)} is not valid UTF-8.`,
      'Unpack it, and pass --encoding or --on-error skip.',
      line,
    );
  });
  return lines[Symbol.asyncIterator]();
}

/** One file of the archive, streamed, since a corpus may be far larger than the memory. */
async function* unpacked(archive: Uint8Array, name: string, input: Input): AsyncGenerator<Uint8Array> {
  const { Unzip, UnzipInflate } = await import('fflate');
  const ready: Uint8Array[] = [];
  let [size, isDone] = [0, false];
  const unzip = new Unzip((file) => {
    // Unless a file is started, the library keeps its bytes for later. They are views of the archive.
    if (file.name !== name) return;
    file.ondata = (error, bytes, isLast) => {
      if (error) throw error;
      ready.push(bytes);
      size += bytes.length;
      isDone = isLast;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; !isDone; at += PIECE_BYTES) {
    if (at >= archive.length) throw new RangeError('truncated');
    unzip.push(archive.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= archive.length);
    if (size > Math.max(LIMITS.unitBytes, LIMITS.expansion * archive.length)) {
      throw new IsoglossError(
        'limit',
        `The file expands past the limit of ${LIMITS.expansion} times its size.`,
        {
          place: { file: input.name },
          remedy: 'If you trust it, unpack it first.',
        },
      );
    }
    yield* ready.splice(0);
  }
}
