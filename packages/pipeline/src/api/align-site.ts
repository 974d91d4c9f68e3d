import {
  bothSides,
  type Context,
  type Document,
  type Link,
  SIDES,
  type Side,
  type Sides,
} from '@isogloss/core';
import {
  ALIGN_KEYS,
  type Alignment,
  type AlignOptions,
  finishJob,
  type Match,
  prepareJob,
} from '../align/alignment.js';
import { teach } from '../align/learn/teach.js';
import { type Families, matchMembers } from '../align/tidy/families.js';
import { type Page, pagesOf } from '../align/tidy/pages.js';
import type { DocumentInput, Many } from '../inputs/documents.js';
import { checkKeys, type Keys } from '../inputs/option-keys.js';
import { counted } from '../model/notes.js';
import { Scorer } from '../model/scorer.js';
import { METHOD_KEYS, type MethodOptions, settingOf } from '../model/training/train.js';
import type { UnpairedAlignment } from './align-unpaired.js';
import { type Model, modelOf, scorerOf } from './model.js';

/** A model, or the languages of a job that is to teach itself. */
type ModelChoice = { readonly model: Model } | (MethodOptions & { readonly model?: undefined });

export type SiteOptions = ModelChoice & AlignOptions;

export const SITE_KEYS: Keys<SiteOptions> = { model: true, ...ALIGN_KEYS, ...METHOD_KEYS };

/** A document that nearly repeats another of its site and language. */
export type Duplicate = {
  readonly side: Side;
  readonly id: string;
  /** The id of the one that it repeats. */
  readonly original: string;
  /** The share of their pairs of neighbouring words that both have, boilerplate aside: from 0.8 to 1. */
  readonly similarity: number;
};

export interface SiteAlignment extends Alignment {
  readonly duplicates: readonly Duplicate[];
  /** The model that was given, or one trained on the surest pairs. Undefined where nothing links the sides. */
  model(): Promise<Model | undefined>;
}

/**
 * Aligns documents as sites and folders hold them. Boilerplate plays no part, and near-duplicates share a match
 * where they would split its probability. The results hold the documents as they were given.
 */
export async function alignSite(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: SiteOptions,
): Promise<SiteAlignment> {
  checkKeys('alignSite', options, SITE_KEYS);
  return alignPages(source, target, options, noteCleaning);
}

/** A crawl sums up its near-duplicates at the end, and so passes no `report`. */
export async function alignPages(
  source: Many<DocumentInput>,
  target: Many<DocumentInput>,
  options: SiteOptions,
  report?: typeof noteCleaning,
): Promise<SiteAlignment> {
  const { allPaired, threshold, exact } = options;
  const context =
    options.model === undefined
      ? settingOf(options).setting.context
      : scorerOf(options.model).setting.context;
  const reviewed: Link[] = [];
  for await (const link of options.reviewed ?? []) reviewed.push(link);
  const job = await prepareJob({ source, target }, { allPaired, threshold, exact, reviewed });
  const pages = pagesOf(job.documents);
  const duplicates = duplicatesAmong(pages);
  report?.(pages, duplicates, context);

  const { originals, families } = arrange(pages, reviewed);
  const settings = { allPaired, exact, threshold: 0, executor: options.executor };
  const first: UnpairedAlignment =
    options.model === undefined
      ? await teach(originals, { ...options, ...settings, reviewed })
      : {
          ...(await options.model.align(originals.source, originals.target, { ...settings, reviewed })),
          model: async () => options.model,
        };
  let learnt: Promise<Model | undefined> | undefined;
  const model = (): Promise<Model | undefined> => {
    learnt ??= first.model();
    return learnt;
  };
  let matches = byId(first.matches, originals);
  const judge = SIDES.some((side) => families[side].size > 0) ? await model() : undefined;
  if (judge !== undefined) {
    matches = await matchMembers(matches, originals, families, async (open) => {
      const ids = bothSides((side) => new Set(open[side].map(({ id }) => id)));
      const among = reviewed.filter((link) => SIDES.every((side) => ids[side].has(link[side])));
      return byId(
        (await silenced(judge).align(open.source, open.target, { ...settings, reviewed: among })).matches,
        open,
      );
    });
  }
  const accepted = new Set(job.review.accepted.map((pair) => pair.source));
  const found = byId(matches, job.documents).filter((match) => !accepted.has(match.source));
  return { ...finishJob(job, found, context), duplicates, model };
}

/** A document that a reviewer has named stands for itself alone. */
function arrange(
  pages: Sides<readonly Page[]>,
  reviewed: readonly Link[],
): { originals: Sides<Document[]>; families: Families } {
  const families = bothSides(() => new Map<Document, Document[]>());
  const originals = bothSides((side) => {
    const named = new Set(reviewed.map((link) => link[side]));
    const contents = new Map(pages[side].map(({ given, content }) => [given, content]));
    return pages[side].flatMap(({ content, repeats }) => {
      const original = repeats && contents.get(repeats.original);
      if (original === undefined || named.has(content.id) || named.has(original.id)) return [content];
      const family = families[side].get(original) ?? [original];
      family.push(content);
      families[side].set(original, family);
      return [];
    });
  });
  return { originals, families };
}

/** The same matches, between the documents here that have their ids. */
function byId(matches: readonly Match[], documents: Sides<readonly Document[]>): Match[] {
  const known = bothSides((side) => new Map(documents[side].map((document) => [document.id, document])));
  const find = (side: Side, document: Document): Document => known[side].get(document.id) ?? document;
  return matches.map(({ source, target, score, runnersUp }) => ({
    source: find('source', source),
    target: find('target', target),
    score,
    runnersUp: runnersUp.map((other) => ({ ...other, target: find('target', other.target) })),
  }));
}

const silentTwins = new WeakMap<Model, Model>();

/** The second alignment would only repeat the first one's notes. A twin is kept, as it embeds its references once. */
function silenced(model: Model): Model {
  const { data, setting } = scorerOf(model);
  const twin =
    silentTwins.get(model) ??
    modelOf(new Scorer(data, { ...setting, context: { ...setting.context, note: () => {} } }));
  silentTwins.set(model, twin);
  return twin;
}

function duplicatesAmong(pages: Sides<readonly Page[]>): Duplicate[] {
  return SIDES.flatMap((side) =>
    pages[side]
      .flatMap(({ given, repeats }) =>
        repeats === undefined
          ? []
          : [{ side, id: given.id, original: repeats.original.id, similarity: repeats.similarity }],
      )
      .sort((a, b) => (a.id < b.id ? -1 : 1)),
  );
}

function noteCleaning(
  pages: Sides<readonly Page[]>,
  duplicates: readonly Duplicate[],
  context: Context,
): void {
  const emptied = SIDES.flatMap((side) => pages[side]).filter(
    ({ given, content }) => content !== given && content.text === '',
  );
  if (emptied.length > 0)
    context.note(
      `${counted(emptied.length, 'document')}, such as "${emptied[0].given.id}", had nothing but boilerplate.`,
    );
  if (duplicates.length > 0) context.note(describeDuplicates(duplicates.length, duplicates[0]));
}

function describeDuplicates(count: number, { id, original }: Duplicate): string {
  return `Found ${counted(count, 'near-duplicate')}: "${id}" repeats "${original}"${count > 1 ? ', and so on. --duplicates lists them' : ''}.`;
}
