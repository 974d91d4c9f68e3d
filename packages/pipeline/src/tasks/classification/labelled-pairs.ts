import { type Context, IsoglossError, type Pair } from '@isogloss/core';
import { inContentOrder } from '../../inputs/documents.js';
import { counted } from '../../model/notes.js';

const HOLD_OUT_EVERY = 5;
const MOST_HELD_OUT = 2000;
const NAMES_IN_NOTE = 5;

export interface LabelledPairs {
  /** The classes, sorted. */
  readonly labels: string[];
  readonly train: Pair[];
  readonly dev: Pair[];
}

/** Undefined for a pair with no label, or with a blank one, as an empty cell of a table is. */
export function labelOf({ label }: Pair): string | undefined {
  return (
    String(label ?? '')
      .trim()
      .normalize() || undefined
  );
}

/** Finds the classes, and the pairs to tune on. The order of the input plays no part. */
export function arrangePairs(
  given: readonly Pair[],
  givenDev: readonly Pair[],
  context: Context,
): LabelledPairs {
  const filled = given.filter(({ source, target }) => /\S/.test(source.text + target.text));
  if (filled.length < given.length) {
    context.note(`Left out ${counted(given.length - filled.length, 'training pair')} with no text.`);
  }
  const labels = classesOf(filled);
  const pairs = ordered(filled, context.seed);

  const trained = new Set(pairs.map(textsOf));
  const fresh = givenDev.filter((pair) => !trained.has(textsOf(pair)));
  if (fresh.length < givenDev.length) {
    context.note(`Left out ${counted(givenDev.length - fresh.length, 'dev pair')} that training has too.`);
  }
  noteUnseenLabels(fresh, labels, 'They play no part in tuning.', context);
  const known = new Set<string | undefined>(labels);
  const dev = ordered(
    fresh.filter((pair) => known.has(labelOf(pair))),
    context.seed,
  );
  return dev.length > 0 ? { labels, train: pairs, dev } : { labels, ...holdOut(pairs) };
}

export function noteUnseenLabels(
  pairs: readonly Pair[],
  labels: readonly string[],
  outcome: string,
  context: Context,
): void {
  const known = new Set(labels);
  const unseen = pairs.flatMap((pair) => labelOf(pair) ?? []).filter((label) => !known.has(label));
  if (unseen.length === 0) return;
  const names = [...new Set(unseen)].sort().map((label) => JSON.stringify(label));
  const shown = names.slice(0, NAMES_IN_NOTE).join(', ') + (names.length > NAMES_IN_NOTE ? ' and more' : '');
  context.note(
    `Found ${counted(unseen.length, 'pair')} with a label that training never saw (${shown}). ${outcome}`,
  );
}

function classesOf(pairs: readonly Pair[]): string[] {
  const labels = [...new Set(pairs.flatMap((pair) => labelOf(pair) ?? []))].sort();
  if (labels.length === 0) {
    throw new IsoglossError('input', 'No training pair has a label.', {
      remedy: 'Give some a "label" field or column, or name yours with --columns label=NAME.',
    });
  }
  if (labels.length === 1) {
    throw new IsoglossError(
      'input',
      `The only label in the training pairs is ${JSON.stringify(labels[0])}.`,
      {
        remedy: 'A classifier needs two classes or more. Label some pairs that are outside this one.',
      },
    );
  }
  return labels;
}

function ordered(pairs: readonly Pair[], seed: number): Pair[] {
  // The same texts under two labels would otherwise stay in the input's order.
  const byLabel = pairs.toSorted((a, b) => {
    const [first = '', second = ''] = [labelOf(a), labelOf(b)];
    return Number(first > second) - Number(first < second);
  });
  return inContentOrder(byLabel, seed);
}

function textsOf({ source, target }: Pair): string {
  return JSON.stringify([source.text, target.text]);
}

/** Every fifth pair of each class, so that a rare class stays whole. A repeat goes where its first copy went. */
function holdOut(pairs: readonly Pair[]): { train: Pair[]; dev: Pair[] } {
  const seen = new Map<string | undefined, number>();
  const [train, dev]: Pair[][] = [[], []];
  const partFor = (label: string | undefined): Pair[] => {
    const count = (seen.get(label) ?? 0) + 1;
    seen.set(label, count);
    return label !== undefined && count % HOLD_OUT_EVERY === 0 && dev.length < MOST_HELD_OUT ? dev : train;
  };
  const parts = new Map<string, Pair[]>();
  for (const pair of pairs) {
    const label = labelOf(pair);
    const key = textsOf(pair) + (label ?? '');
    const part = parts.get(key) ?? partFor(label);
    parts.set(key, part);
    part.push(pair);
  }
  return { train, dev };
}
