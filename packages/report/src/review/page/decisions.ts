import type { PageData, PagePair } from '../page-data.js';
import type { Verdict } from '../review.js';
import type { Saved } from './saved.js';

export interface Decision extends PagePair {
  readonly decision?: Verdict;
}

/** A pair is `taken` when one of its documents is in another pair, which was accepted. */
export type Standing = Verdict | 'taken' | 'open';

const nameOf = ({ source, target }: PagePair): string => `${source}:${target}`;

/** The decisions of earlier rounds and of this one. No document is ever in two accepted pairs. */
export class Decisions {
  readonly #earlier: PageData['decisions'];
  readonly #saved: Saved;
  readonly #decided = new Map<string, Decision>();
  readonly #accepted = { source: new Map<number, PagePair>(), target: new Map<number, PagePair>() };
  /** For each step, what it replaced. The pair that it was about comes last. */
  readonly #history: Decision[][] = [];

  constructor(earlier: PageData['decisions'], saved: Saved) {
    this.#earlier = earlier;
    this.#saved = saved;
    this.load();
  }

  /** Takes in what an earlier visit or another tab has saved. */
  load(): void {
    const latest = new Map<string, Decision>(this.#earlier.map((decided) => [nameOf(decided), decided]));
    for (const [name, decided] of this.#decided) latest.set(name, decided);
    for (const [name, value] of this.#saved.entries()) {
      const [source, target] = name.split(':').map(Number);
      const decision = value === 'accept' || value === 'reject' ? value : undefined;
      if (target !== undefined) latest.set(name, { source, target, decision });
    }
    for (const decided of latest.values()) this.#set(decided);
    // A step from before may no longer be safe to take back.
    this.#history.length = 0;
  }

  all(): Decision[] {
    return [...this.#decided.values()].filter(({ decision }) => decision !== undefined);
  }

  standingOf(pair: PagePair): Standing {
    const isTaken = this.#accepted.source.has(pair.source) || this.#accepted.target.has(pair.target);
    return this.#decided.get(nameOf(pair))?.decision ?? (isTaken ? 'taken' : 'open');
  }

  /** Without a verdict, the pair is open again. Gives the number of accepted pairs that had to make way. */
  decide({ source, target }: PagePair, decision?: Verdict): number {
    const holders = [this.#accepted.source.get(source), this.#accepted.target.get(target)];
    const rivals = holders
      .filter((holder) => holder !== undefined)
      .filter((holder) => decision === 'accept' && nameOf(holder) !== nameOf({ source, target }));
    const changes = [
      ...rivals.map((rival): Decision => ({ ...rival, decision: 'reject' })),
      { source, target, decision },
    ];
    this.#history.push(
      changes.map((pair) => ({ ...pair, decision: this.#decided.get(nameOf(pair))?.decision })),
    );
    for (const change of changes) this.#save(change);
    return rivals.length;
  }

  get canUndo(): boolean {
    return this.#history.length > 0;
  }

  /** Takes back the last step, and gives its pair. */
  undo(): PagePair | undefined {
    const before = this.#history.pop()?.reverse() ?? [];
    for (const change of before) this.#save(change);
    return before.at(0);
  }

  #save(change: Decision): void {
    this.#set(change);
    this.#saved.set(nameOf(change), change.decision ?? 'open');
  }

  #set(change: Decision): void {
    this.#decided.set(nameOf(change), change);
    for (const side of ['source', 'target'] as const) {
      const holder = this.#accepted[side].get(change[side]);
      if (change.decision === 'accept') this.#accepted[side].set(change[side], change);
      else if (holder !== undefined && nameOf(holder) === nameOf(change))
        this.#accepted[side].delete(change[side]);
    }
  }
}
