import { PriorityQueue } from '@isogloss/linalg';
import { extendHash } from '../sequences.js';
import type { Hypothesis } from './decoder.js';
import { type Step, wordsOfSteps } from './scorer.js';

export interface Candidate {
  readonly steps: readonly Step[];
  readonly words: readonly number[];
  readonly score: number;
}

/** The first `kept` hypotheses of a path, from its end, then `turn` and all that led to it. */
interface Detour {
  readonly score: number;
  readonly path: readonly Hypothesis[];
  readonly kept: number;
  readonly turn: Hypothesis;
}

/** Most paths only cut the same words into other phrases, so the search for distinct ones needs an end. */
const PATHS_PER_CANDIDATE = 8;

/** Up to `count` distinct translations, the best first, through the last stack and the rivals behind it. */
export function bestCandidates(stack: readonly Hypothesis[], count: number): Candidate[] {
  const detours = new PriorityQueue<Detour>();
  const offer = (detour: Detour): void => detours.push(-detour.score, detour);
  for (const turn of stack.flatMap((last) => [last, ...(last.rivals ?? [])])) {
    offer({ score: turn.state.score, path: [], kept: 0, turn });
  }
  const found = new Map<number, Candidate>();
  for (let tried = 0; found.size < count && tried < PATHS_PER_CANDIDATE * count; tried++) {
    const detour = detours.pop();
    if (detour === undefined) break;
    const path = detour.path.slice(0, detour.kept);
    for (let at: Hypothesis | undefined = detour.turn; at?.step; at = at.previous) path.push(at);
    for (let kept = detour.kept + 1; kept < path.length; kept++) {
      for (const turn of path[kept].rivals ?? []) {
        offer({ score: detour.score - path[kept].state.score + turn.state.score, path, kept, turn });
      }
    }
    const steps = path.map(({ step }) => step as Step).reverse();
    const words = wordsOfSteps(steps);
    const key = words.reduce(extendHash, 0);
    if (!found.has(key)) found.set(key, { steps, words, score: detour.score });
  }
  return [...found.values()];
}
