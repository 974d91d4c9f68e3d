import type { Text } from './bitext.js';
import { MOST_PIECES } from './links.js';
import { MERGE_COST, MOST_MERGED } from './shapes.js';

/**
 * The runs of pieces of one document that a bead may take. None crosses the end of a paragraph. Those that end at
 * boundary b are numbered from `firsts[b]`, the shortest first.
 */
export interface Spans {
  readonly firsts: Int32Array;
  /** The most pieces in any. */
  readonly most: number;
  /** One more than the likely cuts inside. */
  readonly sentences: Uint8Array;
  /** The log weight of its cuts: the last is real, and each inner one is either false or between merged sentences. */
  readonly cuts: Float64Array;
}

/** A span ends before its doubtful cuts are expected to hide more sentences than this. */
const MOST_HIDDEN = 3;
const MERGE = Math.exp(-MERGE_COST);

export function spansOf({ chances, endsLine }: Text): Spans {
  const firsts = new Int32Array(chances.length + 2);
  const [sentences, cuts]: number[][] = [[], []];
  // A likely cut is paid for by the shape, so that price is taken off here.
  const inner = chances.map((chance) => Math.log((1 - chance + chance * MERGE) / (chance > 0.5 ? MERGE : 1)));
  let most = 1;
  for (let end = 1; end <= chances.length; end++) {
    let [count, hidden, weight] = [1, 0, Math.log(chances[end - 1])];
    for (let start = end - 1; ; start--) {
      sentences.push(count);
      cuts.push(weight);
      most = Math.max(most, end - start);
      if (start === 0 || endsLine[start - 1] || end - start === MOST_PIECES) break;
      if (chances[start - 1] > 0.5) count++;
      else hidden += chances[start - 1];
      weight += inner[start - 1];
      if (count > MOST_MERGED || hidden > MOST_HIDDEN) break;
    }
    firsts[end + 1] = sentences.length;
  }
  return { firsts, most, sentences: Uint8Array.from(sentences), cuts: Float64Array.from(cuts) };
}
