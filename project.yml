title: spacy-argmine
description: >-
  Fetch the public corpora and train the components. docs/training.md is the manual.
  Set a variable with, for example: spacy project run fetch . --vars.mirror PATH

vars:
  # A local folder laid out as assets/ is, to fetch from in place of the addresses below.
  mirror: ""
  # "fresh", "shipped" or a trained pipeline's folder.
  weights: fresh
  # Set dev data aside and score on it, not on the test files.
  tune: false
  # Where wheels go; empty for none.
  packages: packages
  # Options that override the config, such as "--system.seed 1".
  overrides: ""
  pair_epochs: 10

directories: [assets, configs, training]

commands:
  - name: fetch
    help: Bring the public corpora into assets/ and check them.
    script:
      - python -m spacy_argmine.cli.project fetch --mirror "${vars.mirror}"

  - name: train
    help: Convert, train, evaluate and package, with the corpora that are in assets/.
    script:
      - >-
        python -m spacy_argmine.cli.project pairs --epochs ${vars.pair_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}"
        ${vars.overrides}

  - name: ship-pairs
    help: Make the trained pair extractor the package's shipped one.
    script:
      - python -m spacy_argmine.cli.project ship training/pairs/pair_extractor

# Read by `fetch`. A file's checksum is its git blob SHA-1.
corpora:
  # Review-Rebuttal: Cheng et al. 2020 and 2021. The repository has no licence file.
  - dest: rr/RR-submission-v2/train.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/RR-submission-v2/train.txt
    checksum: 32eedbf4748e6413dd3a5051ec896b7c991eb22e
    optional_in_mirror: true
  - dest: rr/RR-submission-v2/dev.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/RR-submission-v2/dev.txt
    checksum: c7057a24ed227dd2c91348667f1e6587250d510d
  - dest: rr/RR-submission-v2/test.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/RR-submission-v2/test.txt
    checksum: 41cbf21fb05479670fba5b8331ba736e91e1ded6
  - dest: rr/rr-submission/train.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-submission/train.txt
    checksum: af5e5f951aede48123dfe66f2c65420a2cfa3204
    optional_in_mirror: true
  - dest: rr/rr-submission/dev.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-submission/dev.txt
    checksum: fead99c8867ac527a4c431fdb8af6ee3e797ab9b
  - dest: rr/rr-submission/test.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-submission/test.txt
    checksum: d01a53da4493098858dddc386527ccf7af720f63
  - dest: rr/rr-passage/train.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-passage/train.txt
    checksum: 7a806af2b0a2e3f541a754dcdfd89509980262ff
    optional_in_mirror: true
  - dest: rr/rr-passage/dev.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-passage/dev.txt
    checksum: db15f24cac995f5b63cb04e4194102cebe24119f
  - dest: rr/rr-passage/test.txt
    url: https://raw.githubusercontent.com/LiyingCheng95/ArgumentPairExtraction/154e19f9f2ed2aeb75be3011c71c4b5a77be26de/data/rr-passage/test.txt
    checksum: 2d0275b4c06bc948c0bc0430f20857a8693f6567
