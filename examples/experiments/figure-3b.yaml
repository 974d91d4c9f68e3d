# yaml-language-server: $schema=schema.json
# isogloss lexicon SENTENCES --langs en,fr --method ibm1 --min-probability 0.001 --output ibm1.tsv
# isogloss run figure-3b.yaml --data PAIRS --dictionary ibm1.tsv --langs en,fr -o results
version: 1
title: "Figure 3b: Dictionary+Match at different levels of sparsity"
description: >-
  Jagarlamudi et al. (2011), section 4.3.2. Cxy keeps the word pairs whose translation probability passes
  the threshold. The 2,000 commonest words of each language; 60% of the pairs train and 40% test.
split: { test: 0.4 }
metrics: [accuracy, mrr]
methods:
  - label: CCA
    subspace:
      weighting: &commonest { name: tfidf, maxTerms: 2000 }
    dictionary: false
  - label: "{masks}"
    grid:
      masks:
        Only XY:
          xy: &xy
            measure: { name: dictionary, threshold: $threshold }
            selector: { name: threshold, value: 0 }
        Match(1):
          xy: *xy
          xx: &match1 { measure: mi, selector: { name: match, k: 1 } }
          yy: *match1
        Match(2):
          xy: *xy
          xx: &match2 { measure: mi, selector: { name: match, k: 2 } }
          yy: *match2
        Match(3):
          xy: *xy
          xx: &match3 { measure: mi, selector: { name: match, k: 3 } }
          yy: *match3
        Match(2)+Aug: { xy: *xy, xx: *match2, yy: *match2, augment: true }
      threshold: [0.001, 0.01, 0.1, 0.3]
    subspace: { weighting: *commonest, masks: $masks }
    dictionary: true
tables:
  - { name: figure-3b, columns: [threshold], only: { metric: accuracy, part: both } }
plots:
  - name: figure-3b
    kind: bar
    x: threshold
    xLabel: Threshold on the translation probability
    only: { metric: accuracy, part: both }
