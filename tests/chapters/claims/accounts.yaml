seeds: [data_seed] # it also draws the shuffles, and both steps then average the same ones
headlines:
  - {knobs: {scene: main}, numbers: [leaked_accounts, test_mae, mean_grouped_mae - mean_random_mae]}
  - {knobs: {scene: main, split: grouped}, numbers: [test_mae]}
  - {knobs: {scene: many}, numbers: [mean_random_mae]}
questions:
  ":predict": {free: [split, accounts], true_if: mean_grouped_mae > mean_random_mae}
  which-number: {free: [split, accounts], true_if: mean_grouped_mae > mean_random_mae}
  known-accounts: {free: [split, accounts]}
  find-hidden-miss: {free: [split, accounts], true_if: mean_grouped_mae > mean_random_mae}
  find-honest-miss: {free: [split]}
