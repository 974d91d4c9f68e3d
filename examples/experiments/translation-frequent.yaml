# yaml-language-server: $schema=schema.json
# isogloss run translation-frequent.yaml --data SENTENCES --langs fr,en -o results
version: 1
title: BLEU over training size, on sentences of frequent words
description: >-
  Shawe-Taylor et al. (2006), "Experiments on biased corpora". They keep the sentences whose words all occur
  more than 2,000 times in the whole of Europarl. This cut-off suits some 20,000 short sentences, of which
  it keeps a sixth, with about 300 each to tune on and to test.
task: translate
split: { test: 0.09, validation: 0.09 }
baseline: phrase
methods:
  - label: "{model}"
    grid:
      model: [phrase, mmr, mmr-fsm, ridge, word]
      size: [625, 1250, 2500]
    method: $model
    frequentWords: { above: 10, pairs: $size }
tables:
  - { name: bleu, columns: [size], only: { metric: BLEU }, digits: 1 }
plots:
  - { name: bleu, x: size, xLabel: Training pairs, only: { metric: BLEU }, scale: log }
