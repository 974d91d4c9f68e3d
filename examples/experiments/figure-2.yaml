# yaml-language-server: $schema=schema.json
# isogloss run figure-2.yaml --data PAIRS --langs en,fr -o results
version: 1
title: "Figure 2: association measures and selection criteria"
description: >-
  Jagarlamudi et al. (2011), section 4.3.1. All three covariance matrices are equally sparse.
  The 2,000 commonest words of each language; 60% of the pairs train and 40% test.
split: { test: 0.4 }
metrics: [accuracy, mrr]
methods:
  - label: CCA
    subspace:
      weighting: &commonest { name: tfidf, maxTerms: 2000 }
  - label: "{measure}+{selector}"
    grid:
      measure: { Cov: covariance, MI: mi, Yule: yule }
      selector:
        Threshold: { name: threshold, entries: $entries.total }
        RelThreshold: { name: relative, entries: $entries.total }
        Match: { name: match, k: $entries.perWord }
      entries:
        2000: { total: 2000, perWord: 1 }
        4000: { total: 4000, perWord: 2 }
        10000: { total: 10000, perWord: 5 }
        20000: { total: 20000, perWord: 10 }
    subspace:
      weighting: *commonest
      masks:
        xy: &mask { measure: $measure, selector: $selector }
        xx: *mask
        yy: *mask
tables:
  - { name: figure-2, columns: [entries], only: { metric: accuracy, part: both } }
plots:
  - name: figure-2
    x: entries
    xLabel: Entries kept in each covariance matrix
    only: { metric: accuracy, part: both }
    spread: none
