import type { Sides } from '@isogloss/core';
import type { Text } from './bitext.js';
import { withRoom } from './buffers.js';
import type { HeldOutLexicon } from './held-out.js';
import { DISCOUNT } from './lexicon.js';
import { ONE } from './model1.js';

/** The most of a word's probability that its known translations may take. */
const FIDELITY = 0.9;
/** A bead has at most this many pieces a side. */
export const MOST_PIECES = 24;

/**
 * The links between the tokens of one source piece and those of a run of target pieces. A token f is likelier in a
 * translation than by chance by the factor miss(f) + Σₑ w(e) · lift(e, f), over the tokens e of the other side, with
 *
 *     lift(e, f) = FIDELITY · C(e, f) / (D(f) · u(e)),    miss(f) = 1 − FIDELITY · Σₑ C(e, f) / D(f).
 *
 * C is the discounted count plus the seed, D(f) all that is known of f plus 1, and the weights w sum to 1.
 */
export class LinkRow {
  /** The first target token. Arrays for target tokens count from it. */
  first = 0;
  /** For each target token, its latest link, or −1; for each link, the one before it. */
  latest = new Int32Array(0);
  earlier = new Int32Array(0);
  /** For each link, its source token, counted within the piece. */
  sources = new Int32Array(0);
  /** For each link, the lift of its source token without the factor 1 / u(e), and that of its target token. */
  sourceLifts = new Float64Array(0);
  targetLifts = new Float64Array(0);
  sourceMisses = new Float64Array(0);
  targetMisses = new Float64Array(0);
}

/** The rows of the last few source pieces, in a sweep through a pair of documents. */
export class Links {
  readonly #lexicon: HeldOutLexicon;
  readonly #rows = Array.from({ length: MOST_PIECES }, () => new LinkRow());
  /** For each target term: the last sweep's step that had it in view, and its latest link and its shares then. */
  readonly #seenAt: Int32Array;
  readonly #latest: Int32Array;
  readonly #unit: Float64Array;
  readonly #miss: Float64Array;
  #step = 0;
  #document = 0;

  constructor(lexicon: HeldOutLexicon) {
    this.#lexicon = lexicon;
    const size = lexicon.linked.target.length;
    this.#seenAt = new Int32Array(size);
    this.#latest = new Int32Array(size);
    this.#unit = new Float64Array(size);
    this.#miss = new Float64Array(size);
  }

  rewind(document: number): void {
    this.#document = document;
    this.#lexicon.rewind(document);
  }

  row(piece: number): LinkRow {
    return this.#rows[piece % MOST_PIECES];
  }

  /** Links the next source piece with the target pieces from `from` to `to`. */
  advance({ source, target }: Sides<Text>, piece: number, from: number, to: number): LinkRow {
    this.#lexicon.leaveOut(this.#document, piece);
    const row = this.row(piece);
    const [first, last] = [target.offsets[from], target.offsets[to]];
    this.#view(target.terms, first, last);
    this.#link(row, source, piece);
    row.first = first;
    row.latest = withRoom(row.latest, last - first);
    row.targetMisses = withRoom(row.targetMisses, last - first);
    const [{ latest, targetMisses }, { terms }] = [row, target];
    for (let token = first; token < last; token++) {
      latest[token - first] = this.#latest[terms[token]];
      targetMisses[token - first] = this.#miss[terms[token]];
    }
    return row;
  }

  #view(terms: Int32Array, first: number, last: number): void {
    const step = ++this.#step;
    const { occurrences, linked, whole } = this.#lexicon;
    const [times, known, seeded] = [occurrences.target, linked.target, whole.seeded.target];
    for (let token = first; token < last; token++) {
      const term = terms[token];
      if (this.#seenAt[term] === step) continue;
      this.#seenAt[term] = step;
      this.#latest[term] = -1;
      this.#unit[term] = unitOf(times[term], known[term], seeded[term]);
      this.#miss[term] = 1 - this.#unit[term] * (known[term] + seeded[term]);
    }
  }

  #link(row: LinkRow, { offsets, terms, rarities }: Text, piece: number): void {
    const { occurrences, linked, counts, whole } = this.#lexicon;
    const { rows, targets, seeds, seeded } = whole;
    const [seenAt, latest, step] = [this.#seenAt, this.#latest, this.#step];
    row.sourceMisses = withRoom(row.sourceMisses, offsets[piece + 1] - offsets[piece]);
    for (let token = offsets[piece], k = 0, link = 0; token < offsets[piece + 1]; token++, k++) {
      const term = terms[token];
      const unit = unitOf(occurrences.source[term], linked.source[term], seeded.source[term]);
      row.sourceMisses[k] = 1 - unit * (linked.source[term] + seeded.source[term]);
      const room = link + rows[term + 1] - rows[term];
      if (room > row.earlier.length) {
        row.earlier = withRoom(row.earlier, room);
        row.sources = withRoom(row.sources, room);
        row.sourceLifts = withRoom(row.sourceLifts, room);
        row.targetLifts = withRoom(row.targetLifts, room);
      }
      for (let entry = rows[term], end = rows[term + 1]; entry < end; entry++) {
        const other = targets[entry];
        if (seenAt[other] !== step) continue;
        const count = Math.max(0, counts[entry] - DISCOUNT);
        if (count + seeds.source[entry] === 0) continue;
        row.earlier[link] = latest[other];
        row.sources[link] = k;
        row.sourceLifts[link] = unit * (count + seeds.source[entry]);
        row.targetLifts[link] = this.#unit[other] * (count + seeds.target[entry]) * rarities[token];
        latest[other] = link++;
      }
    }
  }
}

/** FIDELITY / D */
function unitOf(occurrences: number, linked: number, seeded: number): number {
  return FIDELITY / (Math.max(occurrences, linked) + seeded + ONE);
}
