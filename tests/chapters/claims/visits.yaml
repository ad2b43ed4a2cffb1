headlines:
  - {knobs: {scene: limits}, numbers: [on_adults - on_children]}
  - {knobs: {scene: window}, numbers: [true_precision - precision]}
  - {knobs: {scene: splits}, numbers: [by_row - truth_both, this_clinic, pairs_right]}
  - {knobs: {scene: use}, numbers: [matching_miss]}
questions:
  ":predict": {free: [patient_effect, month_effect]}
  own-patients:
    free: [patients, months, patient_effect, month_effect]
    true_if: "abs(by_time - truth_time) < min(truth_time - by_both, by_row - truth_time)"
  last-week: {free: [wait, treatment]}
  good-average: {free: [scored], true_if: "on_children < overall - 0.05"}
