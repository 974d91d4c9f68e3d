# yaml-language-server: $schema=schema.json
# isogloss run figure-3a.yaml --data PAIRS --langs en,fr -o results
version: 1
title: "Figure 3a: Yule+Match at different levels of sparsity"
description: >-
  Jagarlamudi et al. (2011), section 4.3.2. "Only XY" leaves the monolingual covariances full.
  The 2,000 commonest words of each language; 60% of the pairs train and 40% test.
split: { test: 0.4 }
metrics: [accuracy, mrr]
methods:
  - label: CCA
    subspace:
      weighting: &commonest { name: tfidf, maxTerms: 2000 }
  - label: "{masks}"
    grid:
      masks:
        Only XY:
          xy: &xy { measure: yule, selector: { name: match, k: $k } }
        Match(1):
          xy: *xy
          xx: &match1 { measure: yule, selector: { name: match, k: 1 } }
          yy: *match1
        Match(2):
          xy: *xy
          xx: &match2 { measure: yule, selector: { name: match, k: 2 } }
          yy: *match2
        Match(3):
          xy: *xy
          xx: &match3 { measure: yule, selector: { name: match, k: 3 } }
          yy: *match3
        Match(2)+Aug: { xy: *xy, xx: *match2, yy: *match2, augment: true }
      k: [1, 2, 3, 4]
    subspace: { weighting: *commonest, masks: $masks }
tables:
  - { name: figure-3a, columns: [k], only: { metric: accuracy, part: both } }
plots:
  - name: figure-3a
    kind: bar
    x: k
    xLabel: Words of the other language for each word
    only: { metric: accuracy, part: both }
