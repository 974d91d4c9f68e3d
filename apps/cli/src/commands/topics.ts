import { otherSide, type Side, type TableRow } from '@isogloss/core';
import {
  findTopics,
  summarizeDocuments,
  type Topic,
  type TopicOptions,
  type WeightedWord,
} from '@isogloss/pipeline';
import { type Command, Option } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  outputFlags,
  runtimeFlags,
  withFlags,
} from '../options.js';
import { parseProbability, wholeNumber } from '../parse-values.js';

const CLOSEST_SHOWN = 3;
const EXCERPT_CHARACTERS = 60;

interface Flags extends CommonFlags, LanguageFlags, Pick<TopicOptions, 'count' | 'form' | 'sparsity'> {
  readonly side: Side;
  readonly top: number;
  readonly summarize?: string;
}

export function addTopics(program: Command): void {
  const command = program
    .command('topics')
    .description("list what pairs are about, or sum documents up in the other language's words")
    .argument('<pairs...>', 'a file of pairs, or two parallel files or folders')
    .addOption(languagesOption().makeOptionMandatory())
    .addOption(
      new Option('--side <side>', 'the language of the words')
        .choices(['source', 'target'])
        .default('source'),
    )
    .option('--count <n>', 'how many topics to find (default: 20)', wholeNumber(1))
    .option('--top <n>', 'the most words, and the most documents, to show in a row', wholeNumber(1), 8)
    .option(
      '--sparsity <share>',
      'from 0 towards 1: the higher, the fewer words (default: 0.3)',
      parseProbability,
    )
    .addOption(
      new Option('--form <name>', 'words against documents, or against words (default: primal-dual)').choices(
        ['primal-dual', 'primal-primal'],
      ),
    )
    .addOption(
      new Option(
        '--summarize <documents>',
        'sum up these documents, which are in the other language',
      ).conflicts(['count', 'form']),
    );
  withFlags(command, outputFlags, inputFlags, runtimeFlags)
    .addHelpText('after', '\nExample:\n  isogloss topics articles.jsonl --langs en,ja --summarize japanese/')
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async ({ run, pairs, documents, write }) => {
        const { langs: languages, side, sparsity, count, form, top } = flags;
        const setting = { ...run, languages, side, sparsity };
        if (flags.summarize === undefined) {
          const topics = await findTopics(pairs(paths, languages), { ...setting, count, form });
          const other = form === 'primal-primal' ? 'other_words' : 'documents';
          const rows = topics.map((topic, at) => ({ topic: at + 1, ...rowOf(topic, top) }));
          return write({ columns: ['topic', 'correlation', 'words', other, 'closest', 'excerpt'], rows });
        }
        const given = documents(flags.summarize, languages[otherSide(side)]);
        const summaries = await summarizeDocuments(given, pairs(paths, languages), setting);
        return write({
          columns: ['id', 'words'],
          rows: summaries.map(({ id, words }) => ({ id, words: signed(words, top) })),
        });
      }),
    );
}

function rowOf({ correlation, words, otherWords, documents, closest }: Topic, top: number): TableRow {
  return {
    correlation: Number(correlation.toFixed(2)),
    words: signed(words, top),
    other_words: signed(otherWords, top),
    documents: documents
      .slice(0, top)
      .map(({ id, weight }) => `${id}:${Number(weight.toPrecision(2))}`)
      .join(' '),
    closest: closest
      .slice(0, CLOSEST_SHOWN)
      .map(({ id }) => id)
      .join(' '),
    excerpt: [...closest[0].text.replace(/\s+/g, ' ')].slice(0, EXCERPT_CHARACTERS).join(''),
  };
}

function signed(words: readonly WeightedWord[], top: number): string {
  return words
    .slice(0, top)
    .map(({ word, weight }) => (weight < 0 ? `−${word}` : word))
    .join(' ');
}
