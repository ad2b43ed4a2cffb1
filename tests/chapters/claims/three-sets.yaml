headlines:
  - {knobs: {scene: learning}, numbers: [validation_error - error_with_most_rows]}
  - {knobs: {scene: learning, degree: 10}, numbers: [validation_error - train_error]}
  - {knobs: {scene: twelve}, numbers: [rule_validation - memoriser_validation]}
  - {knobs: {scene: routine}, numbers: [used_tree_tickets], draws: 40}
  - {knobs: {scene: months, split: time}, numbers: [test_rate - train_rate], draws: 40}
  - {knobs: {scene: jobs}, numbers: [chosen_validation - chosen_test], draws: 40}
  - {knobs: {scene: grow, depth: 60}, numbers: [validation_score], draws: 40}
  - {knobs: {scene: versus}, numbers: [tree_lead], draws: 40}
questions:
  ":predict": {}
  both-high: {free: [rows], true_if: "min(train_error, validation_error, error_with_most_rows) > 1.5 * pattern_error"}
  training-rises: {free: [rows], true_if: "train_error_rise > 0 and error_with_most_rows < 1.2 * pattern_error"}
  perfect: {free: [metric], true_if: "validation_score < train_score / 2 and validation_score < rule_validation_score + 0.1"}
  third-set: {}
  refit: {free: [stage, sets]}
  alike: {true_if: "test_rate > train_rate"}
