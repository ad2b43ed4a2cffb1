headlines:
  - {knobs: {scene: leak}, numbers: [leaked_rows / test_rows], draws: 40}
  - {knobs: {scene: optimism}, numbers: [optimism], draws: 40}
  - {knobs: {scene: holdout}, numbers: [sd_ratio], draws: 40}
questions:
  ":predict": {free: [rows_share, test_share, stratify, holdout_model]}
  one-brick: {free: [rows_share, test_share, folds, stratify, holdout_model]}
  find-spread: {free: [test_share, folds, stratify, holdout_model]}
  which-split: {free: [split, likely_role, model]}
  find-optimism: {true_if: "abs(optimism - (winner_test - best_validation)) < 1e-9"}
  report: {free: [candidates, validation_size]}
