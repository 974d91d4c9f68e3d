import { expect, test } from 'vitest';
import { currentSurface, releasedSurface } from '../released/surface.js';

test('every export, member, command, flag and plugin that was released is still there', async () => {
  const [released, current] = [releasedSurface(), new Set(await currentSurface())];
  expect(released).toContain('@isogloss/pipeline type TrainOptions.dev');
  expect(released.filter((line) => !current.has(line))).toEqual([]);
});
