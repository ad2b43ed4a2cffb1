seeds: [seed]
headlines:
  - {knobs: {scene: queue}, numbers: [average_precision]}
  - {knobs: {scene: recall}, numbers: [this_recall]}
  - {knobs: {scene: main}, numbers: [empty_share, this_positives]}
  - {knobs: {scene: threshold, scored_on: test}, numbers: [best_f1, best_f1 - test_f1_at_best]}
  - {knobs: {scene: threshold}, numbers: [best_f1 - f1]}
questions:
  ":predict": {free: [positive_rate, rows, test_share], true_if: "splits > 10 and 0 <= empty_share <= 1"}
  stratifying: {free: [positive_rate, rows, test_share, splits]}
  find-empty: {free: [rows, test_share, splits]}
  find-stratified-gain: {free: [positive_rate, test_share, splits], true_if: "empty_share > stratified_empty_share"}
  enough: {free: [positive_rate, rows, test_share], true_if: "1 / tested_positives >= 0.1 and near_truth < 0.75"}
  undefined: {free: [positive_rate, rows, test_share]}
  where-to-choose: {free: [threshold, scored_on]}
