# yaml-language-server: $schema=schema.json
# isogloss run svm-2k.yaml --data LABELLED_PAIRS --langs en,ja -o results
version: 1
title: SVM-2K against five other classifiers
description: >-
  Shawe-Taylor (2006), "SVM-2k: results": average precision for the six commonest classes, after 1,000
  training pairs. The first four columns see only the target side of a test pair, and the last two both.
task: classify
split: { folds: 5 }
baseline: SVM
methods:
  - label: "{column}"
    grid:
      column:
        pSVM: { name: projected-svm, side: target }
        kcca_SVM: { name: kcca-svm, side: target }
        SVM: { name: svm, side: target }
        SVM-2k target: { name: svm-2k, side: target }
        Concat: { name: concat-svm, side: both }
        SVM-2k: { name: svm-2k, side: both }
    method: { name: $column.name, sides: equal, refit: false }
    side: $column.side
    classes: 6
    trainingPairs: 1000
tables:
  - name: svm-2k
    columns: [method]
    only: { metric: [average precision, mean average precision] }
    spread: deviation
    digits: 1
    percent: true
plots:
  - { name: svm-2k, kind: bar, x: part, xLabel: Class, only: { metric: average precision } }
