# yaml-language-server: $schema=schema.json
# isogloss run figure-1.yaml -o results
version: 1
title: "Figure 1: accuracy as noise grows"
description: >-
  Jagarlamudi et al. (2011), section 4.2. Both views come from one 50-dimensional latent space, and feature i
  of one corresponds to feature i of the other. The sparse version keeps those entries of Cxy alone.
  2,000 pairs of points train, 500 choose the number of dimensions and 1,000 test.
task: synthetic
seeds: [0, 1, 2, 3, 4]
metrics: [accuracy, mrr]
baseline: CCA
methods:
  - label: "{masked}"
    grid:
      masked: { CCA: false, Sparse CCA: true }
      noise: [1, 1.5, 2, 2.5, 3, 4]
tables:
  - { name: figure-1, columns: [noise], only: { metric: accuracy, part: both } }
plots:
  - { name: figure-1, x: noise, xLabel: Noise η, only: { metric: accuracy, part: both } }
