"""Pairs documents or sentences with sentence-transformers and the ratio margin (Artetxe and Schwenk, 2019).

    python margin.py sources.jsonl targets.jsonl > pairs.jsonl

Records are {"id", "text"}, with a sentence on each line of the text. A document's vector is the mean of its
sentences'. The result is that of `isogloss align --threshold 0`, or with --top that of `isogloss search`, with the
margin as the score. All cosines are held in memory.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from common import (
    Matrix,
    add_encoder_flags,
    encode,
    parser_for,
    read_records,
    sentences_of,
    unit_rows,
    write_hits,
    write_records,
)

NEIGHBOURS = 4


def margins(sources: Matrix, targets: Matrix) -> Matrix:
    """cos(x, y) over the mean cosine of x and of y with their nearest neighbours."""
    cosines: Matrix = sources @ targets.T
    of_sources, of_targets = (
        np.array([np.sort(row)[-NEIGHBOURS:].mean() for row in rows]) for rows in (cosines, cosines.T)
    )
    for row, own in zip(cosines, of_sources, strict=True):
        row /= (own + of_targets) / 2
    return cosines


def best_pairs(scores: Matrix) -> Iterator[tuple[int, int]]:
    """The paper's "max" strategy: each side's best candidates, by falling margin, with no document used twice."""
    forward = {(source, int(row.argmax())) for source, row in enumerate(scores)}
    backward = {(int(column.argmax()), target) for target, column in enumerate(scores.T)}
    used_sources: set[int] = set()
    used_targets: set[int] = set()
    for source, target in sorted(forward | backward, key=lambda pair: (-scores[pair], pair)):
        if source not in used_sources and target not in used_targets:
            used_sources.add(source)
            used_targets.add(target)
            yield source, target


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("sources", type=Path)
    parser.add_argument("targets", type=Path)
    parser.add_argument("--top", type=int, help="rank this many targets for each source")
    add_encoder_flags(parser)
    args = parser.parse_args()
    sides = [
        {record["id"]: sentences_of(record["text"]) for record in read_records(path)}
        for path in (args.sources, args.targets)
    ]
    vectors = encode([each for side in sides for text in side.values() for each in text], args.encoder, args.cache)
    source_ids, target_ids = ([name for name, text in side.items() if text] for side in sides)
    scores = margins(
        *(
            unit_rows(np.stack([np.mean([vectors[each] for each in text], axis=0) for text in side.values() if text]))
            for side in sides
        )
    )
    if args.top:
        write_hits(scores, source_ids, target_ids, args.top)
    else:
        write_records(
            {"source_id": source_ids[source], "target_id": target_ids[target], "score": float(scores[source, target])}
            for source, target in best_pairs(scores)
        )


if __name__ == "__main__":
    main()
