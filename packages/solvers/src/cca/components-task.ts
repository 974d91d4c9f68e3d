import { type Compute, type Context, defaultContext, type Sides, type Task } from '@isogloss/core';
import { submatrix } from '../covariance/components.js';
import type { Covariances } from '../covariance/masked.js';
import type { Block } from '../projection/blocks.js';
import { solvePrimal } from './primal.js';

/** A component with more features than this has products that are worth the team and the back end. */
const MOST_FEATURES_ON_ONE_THREAD = 100;
const BLOCK_COMPONENTS = 64;

/** The features of each view. */
type Component = Sides<Int32Array>;

interface ComponentsInput {
  readonly covariances: Covariances;
  readonly components: readonly Component[];
  readonly dimensions: number;
}

/** Eq. 1 for each connected component, in the order given. Sparse masks leave thousands of small ones. */
export function solveComponents(
  covariances: Covariances,
  components: readonly Component[],
  dimensions: number,
  context: Context,
): Block[] {
  const isLarge = ({ source, target }: Component): boolean =>
    source.length + target.length > MOST_FEATURES_ON_ONE_THREAD;
  const [large, small] = [components.filter(isLarge), components.filter((each) => !isLarge(each))];
  const blocks = Math.ceil(small.length / BLOCK_COMPONENTS);
  const solvedHere: Block[] = [];
  const onProgress = (done: number): void =>
    context.progress('Solving components', solvedHere.length + done, large.length + blocks);
  const meanwhile = (): void => {
    for (const component of large) {
      onProgress(0);
      solvedHere.push(solveComponent(covariances, component, dimensions, context));
    }
    onProgress(0);
  };
  const input = { covariances, components: small, dimensions };
  const solvedThere = context.team.map(componentsTask, input, blocks, { meanwhile, onProgress }).flat();
  let [here, there] = [0, 0];
  return components.map((component) => (isLarge(component) ? solvedHere[here++] : solvedThere[there++]));
}

export const componentsTask: Task<ComponentsInput, Block[]> = {
  module: import.meta.url,
  name: 'componentsTask',
  open:
    ({ covariances, components, dimensions }) =>
    (block) =>
      components
        .slice(block * BLOCK_COMPONENTS, (block + 1) * BLOCK_COMPONENTS)
        .map((component) => solveComponent(covariances, component, dimensions, defaultContext)),
};

function solveComponent(
  { xx, xy, yy }: Covariances,
  features: Component,
  dimensions: number,
  compute: Compute,
): Block {
  const { source, target } = features;
  const part = {
    xx: submatrix(xx, source, source),
    xy: submatrix(xy, source, target),
    yy: submatrix(yy, target, target),
  };
  return { features, ...solvePrimal(part, dimensions, compute) };
}
