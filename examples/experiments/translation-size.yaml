# yaml-language-server: $schema=schema.json
# isogloss run translation-size.yaml --data SENTENCES --langs fr,en -o results
version: 1
title: BLEU over training size, on a regular corpus
description: >-
  Shawe-Taylor et al. (2006), "Experiments on regular corpora": sentences of 5 to 15 words, with 500 pairs
  to tune on and 500 to test. `phrase` stands in for their baseline, Pharaoh.
task: translate
split: { test: 500, validation: 500 }
baseline: phrase
methods:
  - label: "{model}"
    grid:
      model: [phrase, mmr, mmr-fsm, ridge, word]
      # The slides' corpus has 20,000 pairs: add larger sizes if you have the time.
      size: [1250, 2500, 5000]
    method: $model
    trainingPairs: $size
tables:
  - { name: bleu, columns: [size], only: { metric: BLEU }, digits: 1 }
  - {
      name: length,
      title: Length over that of the references,
      columns: [size],
      only: { metric: length ratio },
      digits: 2,
    }
plots:
  - { name: bleu, x: size, xLabel: Training pairs, only: { metric: BLEU }, scale: log }
