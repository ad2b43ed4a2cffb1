headlines:
  - {knobs: {scene: coins}, numbers: [sweep_validation, sweep_test, winner_number]} # where the best score stops rising
  - {knobs: {scene: recall}, numbers: [small_highest - large_highest]}
  - {knobs: {scene: curse}, numbers: [best_arm - arm_later, winning_bid]}
  - {knobs: {scene: related}, numbers: [lucky_models, search_validation - search_true]}
  - {knobs: {scene: real}, numbers: [best_cross_validated - real_test], draws: 40}
questions:
  ":predict": {free: [gain]}
  in-use: {free: [validation_size, gain], true_if: abs(winner_test - 0.5) < 0.005 < sweep_validation - 0.5}
  four-times:
    free: [gain]
    true_if: abs(float(optimism_with_more_rows.split()[0]) - (expected_best - 0.5) * 50) < 0.1
  find-optimism: {free: [validation_size, gain], true_if: sweep_validation > sweep_test}
  find-fair-score: {free: [gain]}
  real-search: {free: [measurements], true_if: measured_optimism < formula_optimism}
