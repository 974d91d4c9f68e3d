"""What the peers share: Isogloss's files, and sentence-transformers behind a cache."""

import argparse
import gzip
import json
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


def parser_for(description: str | None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)


def add_encoder_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--encoder", default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    parser.add_argument("--cache", default=":memory:", help="an SQLite file that keeps this encoder's vectors")


def read_records(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def write_records(records: Iterable[dict[str, object]]) -> None:
    for record in records:
        print(json.dumps(record, ensure_ascii=False))


def sentences_of(text: str) -> list[str]:
    """The peers take a sentence on each line."""
    return [line.strip() for line in text.split("\n") if line.strip()]


def unit_rows(matrix: Matrix) -> Matrix:
    rows: Matrix = matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-12)
    return rows


def encode(sentences: Sequence[str], encoder: str, cache: str) -> dict[str, Matrix]:
    """A unit vector for each sentence. The model is loaded only if the cache lacks some."""
    with sqlite3.connect(cache) as store:
        store.execute("create table if not exists vectors (sentence text primary key, vector blob)")
        query = "select vector from vectors where sentence = ?"
        missing = [each for each in dict.fromkeys(sentences) if store.execute(query, [each]).fetchone() is None]
        if missing:
            from sentence_transformers import SentenceTransformer

            vectors = SentenceTransformer(encoder, device="cpu").encode(missing, normalize_embeddings=True)
            store.executemany(
                "insert into vectors values (?, ?)", zip(missing, map(np.ndarray.tobytes, vectors), strict=True)
            )
        return {each: np.frombuffer(store.execute(query, [each]).fetchone()[0], np.float32) for each in sentences}


def write_hits(scores: Matrix, query_ids: Sequence[str], document_ids: Sequence[str], top: int) -> None:
    """As `isogloss search` writes them."""
    write_records(
        {"query_id": query, "document_id": document_ids[column], "rank": rank, "score": float(row[column])}
        for query, row in zip(query_ids, scores, strict=True)
        for rank, column in enumerate(np.argsort(-row)[:top], 1)
    )
