seeds: [data_seed]  # `seed` stays 0, which leaves shuffling off, as scikit-learn does
headlines:
  - {knobs: {scene: splitters}, numbers: [familiar_rows]}
  - {knobs: {scene: windows}, numbers: [familiar_rows]}
  - {knobs: {scene: spread}, numbers: [mean_recall]}
  - {knobs: {scene: rounds}, numbers: [test_score]}
  - {knobs: {scene: repeats}, numbers: [by_person]}
questions:
  ":predict":
    free: [splitter, visits]
    true_if: >-
      positives_per_fold.split(', ').count('0') == empty_folds and positives_per_fold.count(',') + 1 == fold_count
      and ('Stratified' in splitter_name) == (splitter not in ('plain', 'grouped'))
  test-score: {free: [turns, method], true_if: "test_rows_used == 0"}
  spread: {true_if: "fold_sd > five_sd"}
  repeat: {true_if: "by_row > by_person + 0.1 and abs(first_repeat - by_row) < 0.03"}
