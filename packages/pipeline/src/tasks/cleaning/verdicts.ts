import type { Verdict } from '@isogloss/cleaning';
import type { Context, Executor, Sides } from '@isogloss/core';
import type { Memory } from '@isogloss/formats';
import { runSharing } from '../../jobs/shared-input.js';
import { type JudgeState, judgeJob, unloadJudge } from './judge-job.js';
import type { Opinions } from './opinions.js';
import { pairToJudge, repeatFinder, unitsOf } from './units.js';

const BATCH = { pairs: 2000, characters: 1 << 21 };

/** A verdict for each unit of a memory, by its number from 0, in six bytes. */
export class Verdicts {
  readonly #scores: Float32Array;
  readonly #codes: Uint16Array;
  /** Code 0 is for a unit that was not judged. */
  readonly #reasons: string[] = [''];

  constructor(units: number) {
    this.#scores = new Float32Array(units);
    this.#codes = new Uint16Array(units);
  }

  get length(): number {
    return this.#codes.length;
  }

  set(at: number, { score, reason }: Verdict): void {
    if (!this.#reasons.includes(reason, 1)) this.#reasons.push(reason);
    this.#scores[at] = score;
    this.#codes[at] = this.#reasons.indexOf(reason, 1);
  }

  /** With four decimals, as it is shown and as it is held against the threshold. */
  get(at: number): Verdict | undefined {
    if (this.#codes[at] === 0) return undefined;
    return { score: Math.round(this.#scores[at] * 1e4) / 1e4, reason: this.#reasons[this.#codes[at]] };
  }
}

export interface Judging {
  readonly state: JudgeState;
  readonly executor: Executor;
  readonly keepRepeats: boolean;
  readonly opinionsOf?: Opinions;
  readonly context: Context;
}

/** Judges the units batch by batch, with only as many in memory as are under way. */
export async function judgeMemory(memory: Memory, units: number, judging: Judging): Promise<Verdicts> {
  const { state, executor, keepRepeats, opinionsOf, context } = judging;
  const verdicts = new Verdicts(units);
  const key = crypto.randomUUID();

  function* batches(): Generator<Map<number, Sides<string>>> {
    const isRepeat = repeatFinder(memory);
    let [batch, characters, at] = [new Map<number, Sides<string>>(), 0, -1];
    for (const unit of unitsOf(memory)) {
      at++;
      const pair = pairToJudge(unit, memory);
      if (pair === undefined) continue;
      if (!keepRepeats && isRepeat(unit)) {
        verdicts.set(at, { score: 0, reason: 'a repeat' });
        continue;
      }
      batch.set(at, pair);
      characters += pair.source.length + pair.target.length;
      if (batch.size < BATCH.pairs && characters < BATCH.characters) continue;
      context.progress('Judging', at, units);
      yield batch;
      [batch, characters] = [new Map(), 0];
    }
    if (batch.size > 0) yield batch;
  }

  // A failure ends one loop, which closes the generator and so ends the others.
  const waiting = batches();
  async function judgeInTurn(): Promise<void> {
    for (const batch of waiting) {
      const pairs = [...batch.values()];
      const found = await runSharing(
        executor,
        judgeJob,
        { key, pairs, opinions: await opinionsOf?.(pairs) },
        state,
      );
      for (const [index, at] of [...batch.keys()].entries()) verdicts.set(at, found[index]);
    }
  }
  // One more than can run, so that the next batch is read meanwhile.
  const outcomes = await Promise.allSettled(Array.from({ length: executor.concurrency + 1 }, judgeInTurn));
  unloadJudge(key);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  context.progress('Judging', units, units);
  return verdicts;
}
