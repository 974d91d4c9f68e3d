import { type EdgeGroups, gather } from './edges.js';

/** The changes along one document's edges that are not sent add up to about this share of its total, at most. */
const TOLERANCE = 1e-4;

/**
 * One side of belief propagation on a matching. Along each edge a document hears ratio × how free the other end would
 * be without that edge, and answers ratio / (slack + prior · Σ what it heard along its other edges). Only documents
 * that have news answer again (Elidan, McGraw and Koller, 2006), and most soon have none.
 */
export class Inboxes {
  readonly #groups: EdgeGroups;
  // These are by place, so that a document's edges lie together in memory.
  readonly #ratios: Float64Array;
  readonly #heard: Float64Array;
  readonly #sent: Float64Array;
  readonly #partners: Int32Array;
  readonly #partnersPlaces: Int32Array;
  /** Each edge's part of the tolerance: 1 / the number of edges at its busier end. */
  readonly #portions: Float32Array;
  /** For each document: slack + prior · Σ all that it heard. */
  readonly #totals: Float64Array;
  readonly #hasNews: Uint8Array;
  #prior = 0;
  #slack = 1;

  /** `partners` has the document at each edge's other end, and `theirs` the groups of that side. */
  constructor(groups: EdgeGroups, partners: Int32Array, theirs: EdgeGroups) {
    const { edges, starts } = groups;
    this.#groups = groups;
    this.#ratios = new Float64Array(edges.length);
    this.#heard = new Float64Array(edges.length);
    this.#sent = new Float64Array(edges.length);
    this.#partners = gather(partners, edges, new Int32Array(edges.length));
    this.#partnersPlaces = gather(theirs.places, edges, new Int32Array(edges.length));
    this.#portions = new Float32Array(edges.length);
    for (let document = 0; document < starts.length - 1; document++)
      for (let place = starts[document]; place < starts[document + 1]; place++)
        this.#portions[place] =
          1 / Math.max(degreeOf(groups, document), degreeOf(theirs, this.#partners[place]));
    this.#totals = new Float64Array(starts.length - 1);
    this.#hasNews = new Uint8Array(starts.length - 1);
  }

  /** Starts afresh, with each edge's likelihood ratio and all documents free. */
  reset(ratios: Float64Array): void {
    gather(ratios, this.#groups.edges, this.#ratios);
    this.#heard.set(this.#ratios);
    this.#sent.set(this.#ratios);
  }

  /** An edge weighs `prior` times its ratio, and having none of its edges weighs `slack` for a document. */
  suppose(prior: number, slack: number): void {
    this.#prior = prior;
    this.#slack = slack;
    this.#hasNews.fill(1);
  }

  answer(others: Inboxes): void {
    for (let at = this.#hasNews.indexOf(1); at >= 0; at = this.#hasNews.indexOf(1, at + 1))
      this.#answerFor(at, others);
    this.#hasNews.fill(0);
  }

  /** The expected number of these documents that have a mate. */
  mated(): number {
    let sum = 0;
    for (let document = 0; document < this.#totals.length; document++) sum += 1 - 1 / this.#totals[document];
    return sum;
  }

  /** By edge. */
  probabilities(): Float64Array {
    const { starts, edges } = this.#groups;
    const probabilities = new Float64Array(edges.length);
    for (let document = 0; document < this.#totals.length; document++)
      for (let place = starts[document]; place < starts[document + 1]; place++)
        probabilities[edges[place]] = (this.#prior * this.#heard[place]) / this.#totals[document];
    return probabilities;
  }

  #answerFor(document: number, others: Inboxes): void {
    const { starts } = this.#groups;
    const heard = this.#heard;
    const sent = this.#sent;
    const ratios = this.#ratios;
    const prior = this.#prior;
    const end = starts[document + 1];
    // The largest term is kept apart, since taking it off the whole again would cancel all the rest.
    let peak = 0;
    let rest = this.#slack;
    for (let place = starts[document]; place < end; place++) {
      const term = prior * heard[place];
      if (term > peak) {
        rest += peak;
        peak = term;
      } else rest += term;
    }
    this.#totals[document] = rest + peak;
    for (let place = starts[document]; place < end; place++) {
      const message = ratios[place] / (rest + (peak - prior * heard[place]));
      const change = prior * Math.abs(message - sent[place]);
      if (change <= TOLERANCE * (this.#portions[place] + prior * message)) continue;
      sent[place] = message;
      others.#heard[this.#partnersPlaces[place]] = message;
      others.#hasNews[this.#partners[place]] = 1;
    }
  }
}

function degreeOf({ starts }: EdgeGroups, document: number): number {
  return starts[document + 1] - starts[document];
}
