"""Aligns sentences by the cost of Vecalign (Thompson and Koehn, 2019), on sentence-transformers' vectors.

    python beads.py pairs.jsonl > sentences.jsonl

Records are {"id", "source", "target"}, with a sentence on each line. The result is that of `isogloss segments`, with
the cosine as the score. Unlike Vecalign, it takes the sum of a block's sentence vectors, where Vecalign encodes their
joined text, and it searches the whole grid, which suits chapters and not books.
"""

from pathlib import Path

import numpy as np

from common import Matrix, add_encoder_flags, encode, parser_for, read_records, sentences_of, unit_rows, write_records

Shape = tuple[int, int]


def blocks_of(vectors: Matrix, size: int) -> Matrix:
    """Row i stands for the `size` sentences from i on."""
    return unit_rows(np.stack([vectors[start : start + size].sum(axis=0) for start in range(len(vectors) - size + 1)]))


def bead_costs(source: Matrix, target: Matrix, shape: Shape) -> Matrix:
    """(1 - cos(x, y))·m·n, over the mean of 1 - cos between each block and the other side's sentences."""
    x, y = blocks_of(source, shape[0]), blocks_of(target, shape[1])
    by_chance = 1 - np.add.outer(x @ target.mean(axis=0), y @ source.mean(axis=0)) / 2
    costs: Matrix = (1 - x @ y.T) * shape[0] * shape[1] / np.maximum(by_chance, 1e-6)
    return costs


def align(source: Matrix, target: Matrix, largest: int, skip_quantile: float) -> list[tuple[slice, slice]]:
    """The beads of the cheapest path. A lone sentence costs a quantile of the costs of all 1-1 beads."""
    shapes = [(m, n) for m in range(1, len(source) + 1) for n in range(1, min(largest - m, len(target)) + 1)]
    costs = {shape: bead_costs(source, target, shape) for shape in shapes}
    skip = float(np.quantile(costs[1, 1], skip_quantile))
    steps = [(1, 0), *shapes, (0, 1)]
    ramp = skip * np.arange(len(target) + 1)
    totals = [ramp]
    chosen = [np.full(len(ramp), len(steps) - 1)]
    for row in range(1, len(source) + 1):
        options = np.full((len(steps) - 1, len(ramp)), np.inf)
        options[0] = totals[-1] + skip
        for step, (m, n) in enumerate(shapes, 1):
            if m <= row:
                options[step, n:] = totals[row - m][:-n] + costs[m, n][row - m]
        # A running minimum lets any number of lone targets follow.
        level = options.min(axis=0) - ramp
        lowest = np.minimum.accumulate(level)
        totals.append(lowest + ramp)
        chosen.append(np.where(lowest < level, len(steps) - 1, options.argmin(axis=0)))
    beads = []
    row, column = len(source), len(target)
    while row and column:
        m, n = steps[chosen[row][column]]
        if m and n:
            beads.append((slice(row - m, row), slice(column - n, column)))
        row, column = row - m, column - n
    return beads[::-1]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--largest", type=int, default=6, help="the most sentences of a bead, both sides together")
    parser.add_argument("--skip-quantile", type=float, default=0.2)
    add_encoder_flags(parser)
    args = parser.parse_args()
    pairs = {
        record["id"]: [sentences_of(record[side]) for side in ("source", "target")]
        for record in read_records(args.pairs)
    }
    vectors = encode([each for pair in pairs.values() for text in pair for each in text], args.encoder, args.cache)
    for name, (sources, targets) in pairs.items():
        if not sources or not targets:
            continue
        x, y = (np.stack([vectors[each] for each in text]) for text in (sources, targets))
        write_records(
            {
                "source_id": name,
                "target_id": name,
                "source": " ".join(sources[left]),
                "target": " ".join(targets[right]),
                "score": float(np.prod(unit_rows(np.stack([x[left].sum(axis=0), y[right].sum(axis=0)])), axis=0).sum()),
            }
            for left, right in align(x, y, args.largest, args.skip_quantile)
        )


if __name__ == "__main__":
    main()
