headlines:
  - {knobs: {scene: turns}, numbers: [leave_one_out]}
  - {knobs: {scene: copy}, numbers: [row_wise, by_group]}
  - {knobs: {scene: sides}, numbers: [on_both_sides, by_group]}
  - {knobs: {scene: below}, numbers: [logistic_one]}
  - {knobs: {scene: patients}, numbers: [row_wise - by_group]}
questions:
  ":predict": {free: [groups, noise]}
  below-chance: {free: [tested, rows_per_group, noise], true_if: "fits == groups and abs(leave_one_out - 0.5) > 5e-4"}
  more-rows: {free: [tested, groups]}
  fixed-counts: {free: [leave_out], true_if: "logistic_one < logistic_pair and abs(logistic_pair - 0.5) < 0.06"}
  privacy: {free: [split, noise], true_if: "abs(by_group - 0.5) < 0.05"}
