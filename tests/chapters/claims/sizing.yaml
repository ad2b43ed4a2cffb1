seeds: [seed]
headlines:
  - {knobs: {scene: quadruple}, numbers: [shrink]}
  - {knobs: {scene: rows}, numbers: [one_score, dots_in_band]}
  - {knobs: {scene: compare}, numbers: [first_lead, unpaired_power]}
  - {knobs: {scene: intervals}, numbers: [first_score, wald_misses]}
questions:
  ":predict": {free: [sets], true_if: "abs(within - 0.95) < 0.04"}
  halve: {free: [accuracy], true_if: "abs(margin / margin_4x - 2) < 1e-9"}
  resolve: {true_if: "unpaired_power < paired_power < 0.8 and abs(one_margin - gain) < 5e-4"}
  perfect: {true_if: "abs(true_accuracy ** few_rows - perfect_chance) < 1e-9"}
