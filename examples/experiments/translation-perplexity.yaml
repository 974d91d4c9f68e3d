# yaml-language-server: $schema=schema.json
# isogloss run translation-perplexity.yaml --data SENTENCES --langs fr,en -o results
version: 1
title: BLEU over perplexity, on sentences of frequent words
description: >-
  Shawe-Taylor et al. (2006), "BLEU score over perplexity". Each point is a random sample of 100 test pairs.
  Its perplexity is that of the references, under a trigram model of the training targets.
task: translate
split: { test: 0.09, validation: 0.09 }
baseline: phrase
methods:
  - label: "{model}"
    grid:
      model: [phrase, mmr, mmr-fsm]
    method: $model
    frequentWords: { above: 10, pairs: 2500 }
    samples: { count: 30, pairs: 100 }
tables:
  - { name: samples, columns: [method], only: { metric: BLEU }, digits: 1 }
plots:
  - { name: bleu, x: perplexity, xLabel: Perplexity, only: { metric: BLEU } }
