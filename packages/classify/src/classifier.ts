import {
  bothSides,
  type Classifier,
  type Context,
  defaultContext,
  denseSchema,
  type Examples,
  ensureMemory,
  type FittedClassifier,
  float64Schema,
  IsoglossError,
  parseState,
  type Registry,
  SIDES,
  UNLABELLED,
  z,
} from '@isogloss/core';
import { zeros } from '@isogloss/linalg';
import { probabilities, scalesSchema } from './calibration.js';
import { checkProblem } from './check-problem.js';
import { type LabelledFeatures, widthOf } from './features.js';
import {
  type Featurizer,
  featurizerSchema,
  fitFeaturizer,
  openFeaturizer,
  type Representation,
} from './featurizer.js';
import { decide, type Machines } from './machines/one-vs-rest.js';
import { type Complexity, estimateComplexity } from './rademacher.js';
import { learn, type Plan, type Trial } from './tuning.js';

const savedSchema = z.object({
  /** The name that stored classifiers give it. */
  encoder: featurizerSchema,
  weights: z.object({ source: denseSchema, target: denseSchema }),
  scales: scalesSchema,
  priors: float64Schema,
  figures: z.record(z.string(), z.number()),
});

type Saved = z.output<typeof savedSchema>;

export interface Recipe extends Representation, Plan {
  /** Draws of random signs for the Rademacher estimate; none leaves it out. */
  readonly draws: number;
}

/** Every method is a representation of the two views, and a scheme that makes a function of each. */
export function createClassifier(recipe: Recipe, registry: Registry): Classifier {
  return {
    fit(problem, context = defaultContext) {
      checkProblem(problem);
      const { classes, train, dev } = problem;
      const featurizer = fitFeaturizer(recipe, train, registry, context);
      const featurize = openFeaturizer(featurizer, registry);
      const featuresOf = (examples: Examples): LabelledFeatures => ({
        ...bothSides((side) => featurize(examples[side], side, context)),
        labels: examples.labels,
      });
      const features = featuresOf(train);
      const bytes = 20 * classes * (widthOf(features.source) + widthOf(features.target));
      ensureMemory(bytes, 'The weights of all classes', 'Use fewer classes or features.', context);
      const trial = learn(recipe, classes, features, featuresOf(dev), context);
      noteShortfalls(trial.machines, recipe.tolerance, context);
      const weights = bothSides((side) => trial.machines[side]);
      const input = { features: trial.examples, weights, seed: context.seed };
      const complexity = recipe.draws > 0 ? estimateComplexity(input, recipe.draws, context) : undefined;
      const figures = figuresOf(trial, complexity);
      return fitted(
        { encoder: featurizer, weights, scales: trial.scales, priors: priorsOf(train, classes), figures },
        featurize,
      );
    },
    restore(state) {
      const saved = parseState(savedSchema, state);
      return fitted(saved, openFeaturizer(saved.encoder, registry));
    },
  };
}

function fitted(saved: Saved, featurize: Featurizer): FittedClassifier {
  const { weights, scales, priors, figures } = saved;
  return {
    predict(views, context = defaultContext) {
      const [items, others = items] = [views.source, views.target].flatMap((view) => view?.matrix.rows ?? []);
      if (items === undefined)
        throw new IsoglossError('usage', 'Give a source view, a target view, or both.');
      if (items !== others) {
        throw new IsoglossError('input', `The source view has ${items} rows and the target view ${others}.`);
      }
      const features = bothSides((side) => views[side] && featurize(views[side], side, context));
      const decisions = bothSides((side) =>
        features[side] ? decide(features[side], weights[side]) : zeros(items, priors.length),
      );
      const present = bothSides((side) => features[side]?.present ?? new Uint8Array(items));
      return probabilities(decisions, present, scales, priors);
    },
    describe: () => figures,
    save: () => saved,
  };
}

function noteShortfalls(machines: Machines, tolerance: number, context: Context): void {
  if (machines.gap > tolerance) {
    context.note(
      `The duality gap stopped at ${rounded(machines.gap)}. Scale the features down, or lower c, to close it.`,
    );
  }
  for (const side of SIDES.filter((side) => machines[side].values.every((weight) => weight === 0))) {
    context.note(
      `No labelled item has a ${side} side, so the model cannot tell the classes apart from that side.`,
    );
  }
}

function priorsOf({ labels }: Examples, classes: number): Float64Array {
  const known = labels.filter((label) => label !== UNLABELLED);
  const priors = new Float64Array(classes);
  for (const label of known) priors[label] += 1 / known.length;
  return priors;
}

function figuresOf({ setting, machines, accuracy }: Trial, complexity?: Complexity): Saved['figures'] {
  const figures = {
    C: setting.c,
    D: setting.d,
    ...(setting.d > 0 && { epsilon: setting.epsilon }),
    'duality gap': machines.gap,
    'dev accuracy, source': accuracy.source,
    'dev accuracy, target': accuracy.target,
    'dev accuracy, both': accuracy.both,
    ...(complexity && {
      'mean disagreement': complexity.disagreement,
      'Rademacher estimate, coupled': complexity.coupled,
      'Rademacher estimate, uncoupled': complexity.uncoupled,
    }),
  };
  const known = Object.entries(figures).filter(([, value]) => !Number.isNaN(value));
  return Object.fromEntries(known.map(([name, value]) => [name, rounded(value)]));
}

function rounded(value: number): number {
  return Number(value.toPrecision(3));
}
