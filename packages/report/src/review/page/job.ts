import type { Candidate, PageData, PagePair } from '../page-data.js';
import { Decisions } from './decisions.js';
import type { Saved } from './saved.js';

/** A pair of at least this probability is not counted as doubtful. */
const SURE = 0.9;

export const VIEWS = ['Doubtful', 'Above', 'Below', 'Unmatched', 'Decided'] as const;
export type View = (typeof VIEWS)[number];

/** A pair, or a document by itself. */
export type Row = Partial<PagePair>;

export function isPair(row: Row): row is PagePair {
  return row.source !== undefined && row.target !== undefined;
}

/** An alignment under review: what was proposed, what was decided, and what follows from both. */
export class Job {
  readonly data: PageData;
  readonly decisions: Decisions;
  /** Best first. */
  readonly proposals: readonly Candidate[];
  threshold: number;
  readonly #candidates: ReadonlyMap<number | undefined, readonly Candidate[]>;

  constructor(data: PageData, saved: Saved) {
    this.data = data;
    this.decisions = new Decisions(data.decisions, saved);
    this.proposals = data.candidates.map(([proposal]) => proposal).sort((a, b) => b.score - a.score);
    this.threshold = data.threshold;
    this.#candidates = new Map(data.candidates.map((list) => [list[0].source, list]));
  }

  candidatesOf({ source }: Row): readonly Candidate[] {
    return this.#candidates.get(source) ?? [];
  }

  /** Undefined for a pair that the model did not consider. */
  candidateAt(row: Row): Candidate | undefined {
    return this.candidatesOf(row).find(({ target }) => target === row.target);
  }

  /** The pairs as they stand: the accepted ones, and the open ones that reach the threshold. */
  result(): (PagePair & { readonly score: number })[] {
    const accepted = this.decisions.all().filter(({ decision }) => decision === 'accept');
    const open = this.proposals.filter(
      (pair) => pair.score >= this.threshold && this.decisions.standingOf(pair) === 'open',
    );
    return [...accepted.map(({ source, target }) => ({ source, target, score: 1 })), ...open];
  }

  rowsOf(view: View): readonly Row[] {
    switch (view) {
      case 'Doubtful':
        return this.proposals
          .filter(({ score }) => score < SURE)
          .sort((a, b) => Math.abs(a.score - 0.5) - Math.abs(b.score - 0.5));
      case 'Above':
        return this.proposals.filter(({ score }) => score >= this.threshold).reverse();
      case 'Below':
        return this.proposals.filter(({ score }) => score < this.threshold);
      case 'Unmatched':
        return this.#unmatched();
      case 'Decided':
        return this.decisions.all();
    }
  }

  #unmatched(): Row[] {
    const result = this.result();
    return (['source', 'target'] as const).flatMap((side) => {
      const used = new Set(result.map((pair) => pair[side]));
      return [...this.data.documents[side].keys()]
        .filter((at) => !used.has(at))
        .map((at) => ({ [side]: at }));
    });
  }
}
