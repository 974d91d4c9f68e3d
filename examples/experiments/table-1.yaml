# yaml-language-server: $schema=schema.json
# isogloss run table-1.yaml --data PAIRS --dictionary WORDS --langs en,fr -o results
# Without --dictionary, the rows that need one are left out.
version: 1
title: "Table 1: sparse covariances against CCA and OPCA"
description: >-
  Jagarlamudi et al. (2011), section 4.4, with rows for mutual information and for the default method.
  Five folds at 3:1:1; the number of dimensions is chosen on the validation part.
  The tuned rows choose their ridge there too, where the others have the paper's.
split: { folds: 5 }
metrics: [accuracy, mrr, { name: recall, k: 10 }]
baseline: CCA
methods:
  - label: "{method}"
    grid:
      method:
        CCA: cca
        OPCA: opca
        Yule(2)+Match(2): yule2-match2
        Yule(2)+Match(2)+Aug: yule2-match2-aug
        Yule(3)+Match(2): yule3-match2
        Yule(3)+Match(2)+Aug: yule3-match2-aug
        MI(2)+Match(2): mi2-match2
        MI(2)+Match(2)+Aug: mi2-match2-aug
    dictionary: false
  - label: "{method}"
    grid:
      method:
        Dictionary+Match(1): dictionary-match1
        Dictionary+Match(2): dictionary-match2
        Dictionary+Match(2)+Aug: dictionary-match2-aug
    dictionary: true
  - { label: "CCA, tuned", method: cca, tune: &ridge { lambda: [0.3, 0.7, 0.9, 0.99] }, dictionary: false }
  - { label: "OPCA, tuned", method: opca, tune: { gamma: [0.0001, 0.001, 0.01, 0.1] }, dictionary: false }
  - { label: "MI(2)+Match(2)+Aug, tuned", method: mi2-match2-aug, tune: *ridge, dictionary: false }
  - { label: "Dictionary+Match(1), tuned", method: dictionary-match1, tune: *ridge, dictionary: true }
  - { method: fused, dictionary: false }
tables:
  - { name: table-1, only: { part: both } }
  - name: directions
    title: Accuracy in each direction
    columns: [part]
    only: { metric: accuracy }
    spread: interval
plots:
  - { name: table-1, kind: dot, x: method, only: { metric: accuracy, part: both } }
