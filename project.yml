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
  # Settings that override the configs, such as "system.seed=1 training.dropout=0.4".
  overrides: ""
  # "auto" takes a GPU where there is one; or its id; or -1 for the CPU.
  gpu: auto
  # 0 leaves a component out.
  pair_epochs: 15
  tagger_epochs: 8
  relation_epochs: 7
  # The versions of the essays to train on.
  languages: en,de,es,pt
  # For a new language: the translated essays to project from (de, es or pt),
  target_language: pt
  # or a Hugging Face translation model, with the prompt that T5 models need,
  translator: ""
  translator_prefix: ""
  # or a little gold.
  gold: assets/argmine-pt
  # For train-recipe: a file in configs/, and its epochs (0 for the config's own).
  recipe: mgf
  epochs: 0
  # For the reproductions: the configs to run, and with how many seeds.
  rows: all
  seeds: 5
  # Bao et al.: rr-submission, rr-passage, or small where the train.txt files are not at hand.
  split: rr-submission
  # Rocha et al.: any of en, pt, transfer and projection; any of none, cost and undersample.
  settings: all
  balancings: all

directories: [assets, configs, training]

workflows:
  reproduce-bao: [bao]
  reproduce-rocha: [rocha]
  direct-transfer: [train-on-english]
  projection: [train-on-translation]
  projection-by-model: [translate, train-on-model-translation]
  continued-training: [train-on-gold]

commands:
  - name: fetch
    help: Bring the public corpora into assets/ and check them.
    script:
      - python -m spacy_argmine.cli.project fetch --mirror "${vars.mirror}"

  - name: train
    help: Convert, train, evaluate and package, with the corpora that are in assets/.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} pairs --epochs ${vars.pair_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}"
        --overrides "${vars.overrides}"
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} arguments --languages "${vars.languages}"
        --tagger-epochs ${vars.tagger_epochs} --relation-epochs ${vars.relation_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

  - name: train-recipe
    help: Train any one config into training/RECIPE, then evaluate and package it.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} recipe "${vars.recipe}" --epochs ${vars.epochs}
        --languages "${vars.languages}" --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

  - name: bao
    help: Run rows of Bao et al. 2021 that are not done yet, and write training/bao/results.md.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} bao --rows "${vars.rows}" --seeds ${vars.seeds}
        --split "${vars.split}" --overrides "${vars.overrides}"

  - name: rocha
    help: Run rows of Rocha et al. 2018 that are not done yet, and write training/rocha/results.md.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} rocha --rows "${vars.rows}" --seeds ${vars.seeds}
        --settings "${vars.settings}" --balancings "${vars.balancings}" --overrides "${vars.overrides}"

  - name: ship-pairs
    help: Make the trained pair extractor the package's shipped one.
    script:
      - python -m spacy_argmine.cli.project ship training/pairs/pair_extractor

  - name: ship-arguments
    help: Make the trained tagger and classifier the package's shipped ones.
    script:
      - >-
        python -m spacy_argmine.cli.project ship
        training/arguments/argument_tagger training/arguments/relation_classifier

  - name: train-on-english
    help: Train on the English essays alone, and score on every language.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} arguments --output training/direct-transfer
        --languages en
        --tagger-epochs ${vars.tagger_epochs} --relation-epochs ${vars.relation_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

  - name: train-on-translation
    help: Train on the essays as translated into the target language.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} arguments --output training/projection
        --languages "${vars.target_language}"
        --tagger-epochs ${vars.tagger_epochs} --relation-epochs ${vars.relation_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

  - name: translate
    help: Translate the English training texts, unit by unit.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} translate "${vars.translator}"
        training/translated.jsonl --prefix "${vars.translator_prefix}"

  - name: train-on-model-translation
    help: Train on what `translate` wrote.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} arguments --output training/projection-by-model
        --languages "" --extra training/translated.jsonl
        --tagger-epochs ${vars.tagger_epochs} --relation-epochs ${vars.relation_epochs}
        --weights "${vars.weights}" --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

  - name: train-on-gold
    help: Go on training the shipped heads on annotated text in the target language.
    script:
      - >-
        python -m spacy_argmine.cli.project --gpu=${vars.gpu} arguments --output training/continued
        --languages "" --extra "${vars.gold}"
        --tagger-epochs ${vars.tagger_epochs} --relation-epochs ${vars.relation_epochs}
        --weights shipped --tune ${vars.tune} --packages "${vars.packages}" --overrides "${vars.overrides}"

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
  # 2,500 ICLR 2024 forums from OpenReview (CC BY 4.0), one a line, regrouped from data/iclr2024/rebuttals
  # of github.com/songxxzp/openreviewer at d6ff58b. Any exports in assets/openreview/ serve as well.
  - dest: iclr2024/forums.jsonl.xz
    checksum: 1f958216ed99413da74dad656231cbe09b79fb63
    optional_in_mirror: true
  # Argument Annotated Essays v2: Stab and Gurevych 2017. Research use only, no redistribution.
  - dest: essays
    url: https://github.com/GilRocha/emnlp2018-argmin-workshop-xLingArgRelId/archive/3e2514e4355eeaff5190864889bd7a48d3d5838d.tar.gz
    folder: data/corpora/en/essays
    pattern: "essay[0-9][0-9][0-9].[at][nx][nt]"
    checksum: 3d33fed53510d40725e9ce664237cedd0650febf
  - dest: essays/train-test-split.csv
    url: https://raw.githubusercontent.com/crs553/Towards-Automatic-Argument-Mining/1bd82ad5977e587e0ba8a62c2c11cdbdeb3f9541/ArgumentAnnotatedEssays-2.0/train-test-split.csv
    checksum: cdbad84bb46b45477080a8dd184450a707e33a03
  # The essays in Portuguese, by the repository's authors. Terms as the essays.
  - dest: essays-pt/train.dat
    url: https://raw.githubusercontent.com/AfonsoSalgadoSousa/argumentation_mining_pt/825f0b7d9f1f7ea8f87a8858fa875160728242f7/data/pt_pe_relations/train.dat
    checksum: 4f9dc7d874dc22c91aef544e5abca72e2d71b5b7
  - dest: essays-pt/dev.dat
    url: https://raw.githubusercontent.com/AfonsoSalgadoSousa/argumentation_mining_pt/825f0b7d9f1f7ea8f87a8858fa875160728242f7/data/pt_pe_relations/dev.dat
    checksum: aad2bf393fc0e6cd77dd85d172c3b55ac332a377
  - dest: essays-pt/test.dat
    url: https://raw.githubusercontent.com/AfonsoSalgadoSousa/argumentation_mining_pt/825f0b7d9f1f7ea8f87a8858fa875160728242f7/data/pt_pe_relations/test.dat
    checksum: de92680a91c48a0e8d56d677a2cd1ceb29e42620
  # The essays in German and Spanish: Eger et al. 2018. Terms as the essays.
  - dest: essays-xling/train_PE.de
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/HT/train_PE.de
    checksum: a498c4ba1d060e489ddc7a5e38bd9819fa43d110
  - dest: essays-xling/dev_PE.de
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/HT/dev_PE.de
    checksum: de6c68620dd6f26eb1dfb12ee0f040e0861ed03a
  - dest: essays-xling/test_PE.de
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/HT/test_PE.de
    checksum: f8e6f12167938151ade550ad39d87a42dade8956
  - dest: essays-xling/train_PE.es
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/MT/PE/train_PE.es
    checksum: 3e5e90a2f5c82e6da4e66f259e8606d7f5fd2f9b
  - dest: essays-xling/dev_PE.es
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/MT/PE/dev_PE.es
    checksum: 76f5771b8b15327cb4a196912ae2c6b35c04a144
  - dest: essays-xling/test_PE.es
    url: https://raw.githubusercontent.com/UKPLab/coling2018-xling_argument_mining/2e38f4298840231e951c55f332aee616e320ffcf/data/AllData/MT/PE/test_PE.es
    checksum: 7c0dadb97805caf7440edc17389247a39fb3d17a
  # ArgMine: Rocha and Lopes Cardoso 2017. The repository has no licence file.
  - dest: argmine-pt
    url: https://github.com/GilRocha/emnlp2018-argmin-workshop-xLingArgRelId/archive/3e2514e4355eeaff5190864889bd7a48d3d5838d.tar.gz
    folder: data/corpora/pt
    pattern: "*_gold.[jt][sx][ot]*"
    checksum: bbaf1ff64f67084bc54049d44be105f7d8c95bf7
  # Microtexts: Peldszus and Stede 2016. CC BY-NC-SA.
  - dest: microtexts/en
    url: https://github.com/peldszus/arg-microtexts/archive/6707c133de713130cabe647f2f218681d65fdc15.tar.gz
    folder: corpus/en
    pattern: "micro_*.xml"
    checksum: 5c6a4e5a27356349018f7472da83b6311d3c799d
  - dest: microtexts/de
    url: https://github.com/peldszus/arg-microtexts/archive/6707c133de713130cabe647f2f218681d65fdc15.tar.gz
    folder: corpus/de
    pattern: "micro_*.xml"
    checksum: afcb52c38fe40fcbc930e165cc1f6d0894a2119e
