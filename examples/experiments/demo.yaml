# yaml-language-server: $schema=schema.json
# isogloss run demo.yaml -o results
version: 1
title: Association measures on the demo corpus
description: Openings of LibreOffice help pages, in English and Spanish. Jaccard is a plugin from outside Isogloss.
data: ../../apps/cli/data/en-es.jsonl
languages: [en, es]
plugins: [./jaccard.js]
split: { test: 0.6, validation: 0.1 }
methods:
  - cca
  - label: "{measure}"
    grid:
      measure: [mi, yule, jaccard]
      k: [1, 2, 3]
    selector: { name: match, k: $k }
  - fused
