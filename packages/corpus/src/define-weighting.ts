import { definePlugin, type OptionsOf, type Plugin, parseState, type z } from '@isogloss/core';
import { createVectorizer, type WeightScheme } from './terms/vectorizer.js';
import {
  learnVocabulary,
  type VocabularyOptions,
  vocabularyOptions,
  vocabularySchema,
} from './terms/vocabulary.js';

export interface WeightingDefinition<Shape extends z.ZodRawShape> {
  readonly name: string;
  readonly description?: string;
  /** Its own options. Those of the vocabulary are added. */
  readonly options?: Shape;
  scheme(options: z.output<z.ZodObject<Shape>>): WeightScheme;
}

/** A weighting from its formula alone: vocabulary, pruning, unit length and storage come with it. */
export function defineWeighting<Shape extends z.ZodRawShape = Record<never, never>>(
  definition: WeightingDefinition<Shape>,
): Plugin<'weighting', OptionsOf<typeof vocabularyOptions & Shape>> {
  const { name, description } = definition;
  return definePlugin('weighting', {
    name,
    description,
    options: { ...vocabularyOptions, ...definition.options } as typeof vocabularyOptions & Shape,
    create(checked) {
      const options = checked as VocabularyOptions & z.output<z.ZodObject<Shape>>;
      const scheme = definition.scheme(options);
      return {
        fit: (batches) => createVectorizer(learnVocabulary(batches, options), scheme, name),
        restore: (state) => createVectorizer(parseState(vocabularySchema, state), scheme, name),
      };
    },
  });
}
