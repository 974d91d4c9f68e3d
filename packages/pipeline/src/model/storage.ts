import {
  bothSides,
  type Context,
  type Encoder,
  float32Schema,
  hashText,
  parseState,
  type Registry,
  type ResolvedChoice,
  type State,
  stateSchema,
  z,
} from '@isogloss/core';
import { Scorer } from './scorer.js';

export const MODEL_FORMAT = { type: 'model', version: 1 } as const;

const choice = z.custom<ResolvedChoice>(
  (value) => z.looseObject({ name: z.string() }).safeParse(value).success,
);
const documents = z.array(
  z.object({
    id: z.string(),
    text: z.string(),
    url: z.string().optional(),
    vector: float32Schema.optional(),
  }),
);
const numbers = z.array(z.number());

const modelSchema = z.object({
  languages: z.object({ source: z.string(), target: z.string() }),
  encodedBy: z.object({ name: z.string(), probe: float32Schema }).optional(),
  method: z.object({ tokenizer: choice, signals: z.array(choice), hubness: z.boolean(), refit: z.boolean() }),
  signals: z.array(z.object({ choice, weights: numbers, state: stateSchema })),
  hubness: z.object({ neighbours: z.int(), strength: z.number(), floor: z.number() }),
  calibration: z.object({
    crowdingShare: z.number(),
    knots: numbers,
    slopes: numbers,
    intercept: z.number(),
    mateMargins: numbers,
  }),
  references: z.object({ source: documents, target: documents }),
  trainingPairs: z.int(),
  devPairs: z.int(),
});

export function stateOf({ data, setting }: Scorer): State {
  return {
    languages: setting.languages,
    ...(setting.encodedBy && { encodedBy: setting.encodedBy }),
    ...data,
    signals: data.signals.map(({ choice, weights, fitted }) => ({ choice, weights, state: fitted.save() })),
    references: bothSides((side) =>
      data.references[side].map(({ text, url, vector }, row) => ({ id: String(row + 1), text, url, vector })),
    ),
  };
}

export function restoreScorer(state: State, registry: Registry, context: Context, encoder?: Encoder): Scorer {
  const { languages, encodedBy, signals, ...rest } = parseState(modelSchema, state);
  const restored = signals.map(({ choice, weights, state }) => ({
    choice,
    weights,
    fitted: registry.create('signal', choice).restore(state),
  }));
  // Asks for a missing tokeniser now, and not in the middle of the work.
  registry.configure('tokenizer', rest.method.tokenizer);
  return new Scorer(
    { ...rest, signals: restored },
    { languages, tokenizer: rest.method.tokenizer, registry, context, encoder, encodedBy },
  );
}

/** Tells models apart. The tuned numbers depend on all that was fitted, so they stand for it. */
export function fingerprintOf({ data, setting: { languages } }: Scorer): string {
  const { intercept, knots, mateMargins } = data.calibration;
  const tuned = [
    data.signals.map(({ choice, weights }) => [choice.name, weights]),
    intercept,
    knots,
    mateMargins,
  ];
  const text = JSON.stringify([languages.source, languages.target, data.trainingPairs, tuned]);
  return [1, 2].map((seed) => hashText(text, seed).toString(16).padStart(8, '0')).join('');
}
