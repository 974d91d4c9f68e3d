import {
  type Choice,
  choiceSchema,
  parseOptions,
  type Registry,
  type ResolvedChoice,
  z,
} from '@isogloss/core';

/** A method is plain configuration: the signals that it weighs, and how text becomes words. */
export type Method = {
  readonly description?: string;
  readonly tokenizer?: Choice;
  readonly signals: readonly Choice[];
  /** Whether to correct for documents that score high with everything. Off unless set. */
  readonly hubness?: boolean;
  /** Whether the signals are fitted again on pairs that come after the weights: held-out or reviewed. Off unless set. */
  readonly refit?: boolean;
};

export type NamedMethod = Method & { readonly description: string };

export type ResolvedMethod = {
  readonly tokenizer: ResolvedChoice;
  readonly signals: readonly ResolvedChoice[];
  readonly hubness: boolean;
  readonly refit: boolean;
};

export const methodSchema = z.strictObject({
  description: z.string().optional(),
  tokenizer: choiceSchema.default('words').describe('How text becomes words'),
  signals: z.array(choiceSchema).min(1).describe('The kinds of evidence that the model weighs'),
  hubness: z
    .boolean()
    .default(false)
    .describe('Whether to correct for documents that score high with everything'),
  refit: z
    .boolean()
    .default(false)
    .describe(
      'Whether the signals are fitted again on pairs that come after the weights: held-out or reviewed',
    ),
});

/** Checks a method, and writes out the defaults of its plugins. */
export function resolveMethod(method: Method, registry: Registry): ResolvedMethod {
  const { tokenizer, signals, hubness, refit } = parseOptions(methodSchema, method, 'method');
  return {
    tokenizer: registry.resolve('tokenizer', tokenizer),
    signals: signals.map((signal) => registry.resolve('signal', signal)),
    hubness,
    refit,
  };
}
