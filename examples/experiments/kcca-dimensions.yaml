# yaml-language-server: $schema=schema.json
# isogloss run kcca-dimensions.yaml --data PAIRS --langs en,ja -o results
version: 1
title: Kernel CCA against LSI, by the number of dimensions
description: >-
  Shawe-Taylor (2006), "Space identified by CCA": mate retrieval both ways after 1,000 training pairs.
  Both methods see the same words. Centred, those pairs span 999 dimensions.
split: { test: 1000, validation: 200 }
metrics: [accuracy]
baseline: LSI
methods:
  - label: "{solver}"
    grid:
      solver: { KCCA: kcca, LSI: lsi }
      dimensions: [5, 10, 50, 100, 200, 500, 999]
    trainingPairs: 1000
    subspace:
      weighting: { name: tfidf, minDocuments: 2, maxShare: 0.5 }
      solver: $solver
      dimensions: $dimensions
tables:
  - { name: kcca-dimensions, columns: [dimensions], only: { part: [forward, backward] } }
plots:
  - {
      name: kcca-dimensions,
      x: dimensions,
      xLabel: Dimensions,
      scale: log,
      only: { part: [forward, backward] },
    }
