import { IsoglossError, seededRandom } from '@isogloss/core';

export interface Split<Item> {
  readonly train: Item[];
  /** For choosing settings. */
  readonly validation: Item[];
  readonly test: Item[];
}

/**
 * Shuffles the items into `folds` parts. Each part is the test set once, with the next as the validation
 * set and the others for training: five folds divide the items 3:1:1.
 */
export function crossValidationSplits<Item>(
  items: readonly Item[],
  { folds = 5, seed = 0 }: { readonly folds?: number; readonly seed?: number } = {},
): Split<Item>[] {
  if (!Number.isInteger(folds) || folds < 3) {
    throw new IsoglossError('usage', `There cannot be ${folds} folds.`, {
      remedy: 'Training, validation and test need one each, so give a whole number from 3.',
    });
  }
  if (items.length < folds) {
    throw new IsoglossError('input', `${items.length} items are too few for ${folds} folds.`);
  }
  const order = shuffled(items, seed);
  return Array.from({ length: folds }, (_, fold) => {
    const next = (fold + 1) % folds;
    return {
      train: order.filter((_, at) => at % folds !== fold && at % folds !== next),
      validation: order.filter((_, at) => at % folds === next),
      test: order.filter((_, at) => at % folds === fold),
    };
  });
}

export interface HoldOutOptions {
  /** The shares of the items that are held out. The rest are for training. */
  readonly test: number;
  readonly validation?: number;
  readonly seed?: number;
}

/** One random split. */
export function holdOutSplit<Item>(
  items: readonly Item[],
  { test, validation = 0, seed = 0 }: HoldOutOptions,
): Split<Item> {
  if (!(test > 0 && validation >= 0 && test + validation < 1)) {
    throw new IsoglossError(
      'usage',
      `Shares of ${test} for test and ${validation} for validation do not work.`,
      {
        remedy: 'Give a test share above 0, and keep their sum below 1.',
      },
    );
  }
  const testEnd = Math.round(test * items.length);
  const validationEnd = testEnd + Math.round(validation * items.length);
  if (testEnd === 0 || validationEnd >= items.length) {
    throw new IsoglossError('input', `${items.length} items are too few to hold out a share of ${test}.`);
  }
  const order = shuffled(items, seed);
  return {
    train: order.slice(validationEnd),
    validation: order.slice(testEnd, validationEnd),
    test: order.slice(0, testEnd),
  };
}

function shuffled<Item>(items: readonly Item[], seed: number): Item[] {
  return Array.from(seededRandom(seed).permutation(items.length), (index) => items[index]);
}
