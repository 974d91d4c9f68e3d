"""Cross-language search with cca-zoo's ridge CCA or kernel CCA, on scikit-learn's TF-IDF.

    python cca.py train.jsonl queries.jsonl documents.jsonl --solver kcca > hits.jsonl

Training records are {"source", "target"}, and the others {"id", "text"}. The result is that of `isogloss search`.
"""

from pathlib import Path

import numpy as np
from cca_zoo.linear import RidgeCCA
from cca_zoo.nonparametric import KCCA
from sklearn.feature_extraction.text import TfidfVectorizer

from common import parser_for, read_records, unit_rows, write_hits

SIDES = ("source", "target")
SOLVERS = {"cca": RidgeCCA, "kcca": KCCA}


def main() -> None:
    parser = parser_for(__doc__)
    for name in ("train", "queries", "documents"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--solver", choices=SOLVERS, default="cca")
    parser.add_argument("--dimensions", type=int, default=200)
    parser.add_argument("--ridge", type=float, default=1, help="added to the scatter of the unit vectors")
    parser.add_argument("--least-documents", type=int, default=5, help="that a word must be in")
    parser.add_argument("--top", type=int, default=10)
    args = parser.parse_args()
    pairs = read_records(args.train)
    tests = [read_records(path) for path in (args.queries, args.documents)]
    weightings = [TfidfVectorizer(min_df=args.least_documents, max_df=0.5, sublinear_tf=True) for _ in SIDES]
    views = [
        weighting.fit_transform(pair[side] for pair in pairs).toarray()
        for weighting, side in zip(weightings, SIDES, strict=True)
    ]
    # cca-zoo shrinks the covariance, which is the scatter over n - 1.
    shrinkage = args.ridge / (args.ridge + len(pairs) - 1)
    model = SOLVERS[args.solver](n_components=args.dimensions, shrinkage=shrinkage).fit(views)
    # It projects both views at once, and they must have as many rows.
    rows = max(map(len, tests))
    padded = [
        weighting.transform([record["text"] for record in test] + [""] * (rows - len(test))).toarray()
        for weighting, test in zip(weightings, tests, strict=True)
    ]
    queries, documents = (
        unit_rows(projected[: len(test)].astype(np.float32))
        for projected, test in zip(model.transform(padded), tests, strict=True)
    )
    query_ids, document_ids = ([record["id"] for record in test] for test in tests)
    write_hits(queries @ documents.T, query_ids, document_ids, args.top)


if __name__ == "__main__":
    main()
