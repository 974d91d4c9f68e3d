import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import {
  type AnyPlugin,
  type Context,
  type Executor,
  IsoglossError,
  localExecutor,
  messageOf,
  parseOptions,
  SIDES,
  type Sides,
  z,
} from '@isogloss/core';
import { sentenceSettings } from '@isogloss/segments';
import { createThreadExecutor } from '@isogloss/threads';
import { type AlignJob, withContext } from '../align/align.js';
import type { Duplicate } from '../align/alignment.js';
import { parseAlignOptions } from '../align/options.js';
import { type GroupAligner, loneAligner, sharingAligner } from '../groups/aligners.js';
import { Groups } from '../groups/groups.js';
import { type GroupMatch, Results } from '../groups/results.js';
import { runGroups } from '../groups/run-groups.js';
import { sharedPartsFor } from '../groups/shared-parts.js';
import type { DocumentInput, Many } from '../inputs/documents.js';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { abortable } from '../inputs/run-options.js';
import { diskStore } from '../jobs/disk-store.js';
import { Scorer } from '../model/scorer.js';
import { ensureNoEncoder } from '../model/vector-supply.js';
import { withDefaults } from '../runtime/runtime.js';
import { thirdPartyPlugins } from '../runtime/standard-registry.js';
import type { Segment, SegmentSettings } from '../tasks/sentences/align-segments.js';
import { ALIGN_KEYS, learnerOf } from './align.js';
import { type Model, modelFromBytes } from './model.js';
import type { SiteOptions } from './older-aligners.js';

/** With fewer groups for each thread than this, the threads do better to share each group. */
const GROUPS_PER_THREAD = 4;

export type GroupOptions = SiteOptions & {
  /** Also finds the pairs of sentences. `{}` takes the defaults. */
  readonly segments?: SegmentSettings;
  /** A folder for the finished groups, from which the same call resumes. Without one, nothing is kept. */
  readonly work?: string;
  /** Where the groups are aligned. The default is this machine's threads. The caller closes its own. */
  readonly executor?: Executor;
};

const KEYS: Keys<GroupOptions> = { segments: true, work: true, ...ALIGN_KEYS };

/** Results that are read from disk, as often as needed, until `close`. */
export interface GroupedAlignment {
  /** Best first. */
  matches(): Iterable<GroupMatch>;
  /** Group by group, and in each in the order of the matches and then of the text. */
  segments(): Iterable<Segment>;
  duplicates(): Iterable<Duplicate>;
  /** The model that all groups shared. Undefined where nothing links the sides. */
  model(): Promise<Model | undefined>;
  close(): void;
}

const optionsSchema = z.object({ segments: sentenceSettings.omit({ passes: true }).optional() });

/**
 * Aligns within each `group` of documents, which may come in any order, with one model for all. The documents
 * wait on disk, so memory depends on the largest group and not on their number. `readCrawl` reads a crawl for it.
 */
export async function alignGroups(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: GroupOptions,
): Promise<GroupedAlignment> {
  checkKeys('alignGroups', options, KEYS);
  const checked = parseOptions(optionsSchema, options, 'alignment');
  const given = learnerOf(options.model === undefined ? withDefaults(options) : options);
  ensureNoEncoder(given.setting);
  return abortable(given.setting.context, options.signal, (context) =>
    alignOnDisk({ source, target }, withContext(given, context), { ...options, ...checked }),
  );
}

async function alignOnDisk(
  inputs: Sides<Many<DocumentInput>>,
  learner: AlignJob['learner'],
  options: GroupOptions,
): Promise<GroupedAlignment> {
  const { segments, work } = options;
  const { settings, reviewed } = parseAlignOptions(options);
  const { registry, context } = learner.setting;
  const folder = work === undefined ? tmpdir() : makeFolder(work);
  const finished = work === undefined ? undefined : diskStore(folder, { note: context.note });
  const groups = new Groups(folder);
  const results = new Results(folder, segments?.dropRepeats ?? false);

  async function alignerFor(bilingual: number): Promise<GroupAligner | undefined> {
    const groupSettings = { ...settings, segments, seed: context.seed };
    if (bilingual === 1 && !(learner instanceof Scorer))
      return loneAligner(learner, groupSettings, options.executor);
    const shared = await sharedPartsFor(groups, learner, settings, segments !== undefined, finished);
    if (shared === undefined) return undefined;
    const plugins = thirdPartyPlugins(registry);
    const executor = options.executor ?? ownExecutor(bilingual, plugins, context);
    const code = plugins.flatMap(({ codeHash }) => codeHash ?? []);
    const aligner = sharingAligner(shared, groupSettings, { executor, code, finished });
    if (executor === options.executor) return aligner;
    return { ...aligner, close: () => aligner.close().finally(() => executor.close()) };
  }

  try {
    await groups.read(inputs, reviewed, context);
    const bilingual = countBilingual(groups, GROUPS_PER_THREAD * context.team.size);
    if (bilingual === 0)
      context.note(
        'No group has documents in both languages, so there are no pairs. If the languages are on different hosts or in files of different names, group in the other way or not at all.',
      );
    const aligner = bilingual === 0 ? undefined : await alignerFor(bilingual);
    if (aligner !== undefined) {
      await runGroups(groups, results, aligner, settings.threshold, context).finally(aligner.close);
      results.finish();
    }
    return {
      matches: () => results.matches(),
      segments: () => results.segments(),
      duplicates: () => results.duplicates(),
      async model() {
        const bytes = options.model ? undefined : await aligner?.model();
        return options.model ?? (bytes && modelFromBytes(bytes, { registry, context }));
      },
      close: () => results.close(),
    };
  } catch (error) {
    results.close();
    throw error;
  } finally {
    groups.close();
  }
}

function countBilingual(groups: Groups, most: number): number {
  let count = 0;
  for (const group of groups) if (SIDES.every((side) => group[side].length > 0) && ++count === most) break;
  return count;
}

function ownExecutor(groups: number, plugins: readonly AnyPlugin[], context: Context): Executor {
  const threads = context.team.size;
  return threads > 1 && groups >= GROUPS_PER_THREAD * threads
    ? createThreadExecutor({ ...context, threads, plugins })
    : localExecutor({ context, plugins });
}

function makeFolder(folder: string): string {
  try {
    mkdirSync(folder, { recursive: true });
    return folder;
  } catch (cause) {
    throw new IsoglossError('system', `The work folder cannot be made: ${messageOf(cause)}.`, {
      place: { file: folder },
      remedy: 'Give --work a folder that you may write to.',
      cause,
    });
  }
}
