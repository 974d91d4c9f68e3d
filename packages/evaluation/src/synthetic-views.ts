import {
  allocate,
  bothSides,
  type DenseMatrix,
  parseOptions,
  type Sides,
  seededRandom,
  z,
} from '@isogloss/core';

const optionsSchema = z.strictObject({
  pairs: z.int().min(1).max(1e6).default(3000).describe('How many pairs of points to draw'),
  latent: z.int().min(1).max(1e4).default(50).describe('Dimensions of the space that the views share'),
  features: z.int().min(1).max(1e4).default(500).describe('Dimensions of each view'),
  noise: z.number().min(0).default(1).describe('η, the standard deviation of the noise in each feature'),
  seed: z.int().default(0).describe('Fixes W, the means and the points'),
});

export type SyntheticOptions = z.input<typeof optionsSchema>;

/**
 * Two pairs × features views, as in Jagarlamudi et al. (2011), §4.2:
 *
 *     z ~ N(0, I),   x = Wz + μ₁ + η·N(0, I),   y = Wz + μ₂ + η·N(0, I)
 *
 * Both use one W, so feature i of one view corresponds to feature i of the other. The paper leaves W and
 * μ open: here W ~ N(0, 1/latent), which gives each feature a signal of variance 1, and μ ~ N(0, I).
 */
export function syntheticViews(options: SyntheticOptions = {}): Sides<DenseMatrix> {
  const { pairs, latent, features, noise, seed } = parseOptions(optionsSchema, options, 'synthetic data');
  const random = seededRandom(seed);
  const normals = (length: number): Float64Array => Float64Array.from({ length }, random.normal);
  const loadings = normals(features * latent).map((value) => value / Math.sqrt(latent));
  const means = bothSides(() => normals(features));
  const values = bothSides(() => allocate(Float32Array, pairs * features));
  for (let pair = 0; pair < pairs; pair++) {
    const point = normals(latent);
    for (let feature = 0; feature < features; feature++) {
      let shared = 0;
      for (let axis = 0; axis < latent; axis++) shared += loadings[feature * latent + axis] * point[axis];
      values.source[pair * features + feature] = shared + means.source[feature] + noise * random.normal();
      values.target[pair * features + feature] = shared + means.target[feature] + noise * random.normal();
    }
  }
  return bothSides((side) => ({ kind: 'dense', rows: pairs, columns: features, values: values[side] }));
}
