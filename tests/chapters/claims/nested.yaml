seeds: [data_seed]  # the last step has no Reshuffle, and its first dot is the dataset of the first step
headlines:
  - {knobs: {scene: loops, step: 36}, numbers: [leading - outer_mean]}
  - {knobs: {scene: curve}, numbers: [one_best - one_truth, one_nested - one_truth, nested - truth], draws: 40}
  - {knobs: {scene: errors}, numbers: [nested_sd - best_sd], draws: 40}
questions:
  ":predict": {free: [settings, signal]}
  cost: {free: [settings, signal], true_if: "fits == 5 * search_fits"}
  ship: {free: [step]}
  exact: {free: [settings, signal, rows], true_if: "abs(nested_bias) < nested_sd"}
  price: {free: [rows], true_if: "nested_sd > best_sd and nested_bias > -0.02"}
