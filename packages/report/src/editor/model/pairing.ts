import { bothSides, SIDES, type Side, type Sides } from '@isogloss/core';
import type { Verdict } from '../../review/review.js';
import type { Change, Step } from './history.js';
import { type Candidate, type DocumentPair, idsOf, keyOf, type Project, pairOf, SURE } from './project.js';

/** A pair is `taken` when one of its documents is in another pair, which was accepted. */
export type Standing = Verdict | 'taken' | 'open';

export interface ScoredPair extends DocumentPair {
  readonly score: number;
}

/** What follows from the proposed pairs of documents, the decisions and the threshold. */
export class Pairing {
  /** Best first. */
  readonly proposals: readonly Candidate[];
  readonly decided: readonly (DocumentPair & { readonly decision: Verdict })[];
  /** The accepted pairs, and the open ones that reach the threshold. */
  readonly kept: readonly ScoredPair[];
  readonly #decisions: Project['decisions'];
  readonly #documents: Project['documents'];
  readonly #candidates: ReadonlyMap<number | undefined, readonly Candidate[]>;
  readonly #accepted: Sides<ReadonlyMap<number, DocumentPair>>;

  constructor({ candidates, decisions, documents, threshold }: Project) {
    this.#decisions = decisions;
    this.#documents = documents;
    this.#candidates = new Map(candidates.map((list) => [list[0].source, list]));
    this.proposals = candidates.map(([proposal]) => proposal).sort((a, b) => b.score - a.score);
    this.decided = Object.entries(decisions).map(([key, decision]) => ({ ...pairOf(key), decision }));
    const accepted = this.decided.filter(({ decision }) => decision === 'accept');
    this.#accepted = bothSides((side) => new Map(accepted.map((pair) => [pair[side], pair])));
    this.kept = [
      ...accepted.map(({ source, target }) => ({ source, target, score: 1 })),
      ...this.proposals.filter((pair) => pair.score >= threshold && this.standingOf(pair) === 'open'),
    ];
  }

  /** Whether every document is in a pair that is sure. */
  get isClear(): boolean {
    return (
      this.kept.every(({ score }) => score >= SURE) &&
      SIDES.every((side) => this.unmatched(side).length === 0)
    );
  }

  candidatesOf(source: number | undefined): readonly Candidate[] {
    return this.#candidates.get(source) ?? [];
  }

  /** Undefined for a pair that the model did not consider. */
  candidateAt({ source, target }: Partial<DocumentPair>): Candidate | undefined {
    return this.candidatesOf(source).find((candidate) => candidate.target === target);
  }

  standingOf(pair: DocumentPair): Standing {
    return this.#decisions[keyOf(pair)] ?? (this.rivalsOf(pair).length > 0 ? 'taken' : 'open');
  }

  /** The other accepted pairs that have one of this pair's documents. */
  rivalsOf(pair: DocumentPair): DocumentPair[] {
    return SIDES.flatMap((side) => this.#accepted[side].get(pair[side]) ?? []).filter(
      (holder) => keyOf(holder) !== keyOf(pair),
    );
  }

  /** The documents that are in no kept pair. */
  unmatched(side: Side): number[] {
    const used = new Set(this.kept.map((pair) => pair[side]));
    return [...this.#documents[side].keys()].filter((position) => !used.has(position));
  }
}

/** Accepting a pair rejects its rivals, so no document is ever in two accepted pairs. No verdict clears. */
export function decide(project: Project, pair: DocumentPair, verdict?: Verdict): Step {
  const rivals = verdict === 'accept' ? new Pairing(project).rivalsOf(pair) : [];
  const nameOf = (named: DocumentPair): string => Object.values(idsOf(project, named)).join(' ↔ ');
  const verb = verdict === undefined ? 'Cleared' : { accept: 'Accepted', reject: 'Rejected' }[verdict];
  return {
    label: [`${verb} ${nameOf(pair)}`, ...rivals.map((rival) => `rejected ${nameOf(rival)}`)].join(', and '),
    changes: [
      { kind: 'decision', pair: keyOf(pair), verdict },
      ...rivals.map((rival): Change => ({ kind: 'decision', pair: keyOf(rival), verdict: 'reject' })),
    ],
  };
}
