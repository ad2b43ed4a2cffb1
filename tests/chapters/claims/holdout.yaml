seeds: [data_seed] # it also draws the shuffles
headlines:
  - {knobs: {scene: turns, turn: 5}, numbers: [turns_mean]}
  - {knobs: {scene: main}, numbers: [holdout_best, holdout_worst, sd_ratio]}
questions:
  ":predict": {free: [rows, test_share, folds, data]}
  one-point: {free: [rows, test_share, folds], true_if: holdout_sd >= 0.01}
  steadier: {free: [rows, test_share], true_if: kfold_sd > 0.01}
  find-range: {free: [test_share, folds, data], true_if: holdout_best > holdout_worst}
  find-ratio: {free: [rows, test_share], true_if: holdout_sd > 2 * kfold_sd}
  which-model: {free: [turn]}
