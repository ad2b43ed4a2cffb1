headlines:
  - {knobs: {scene: move}, numbers: [leaky, honest]}
  - {knobs: {scene: luck, split: before}, numbers: [agreeing]}
  - {knobs: {scene: inside}, numbers: [leaky_lead - honest_lead]}
  - {knobs: {scene: rank}, numbers: [scale_cost]}
questions:
  ":predict": {true_if: "0.3 <= leaky <= 1"}
  never-trained: {free: [split], true_if: "leaky > 0.6 > honest"}
  find-inflation: {free: [split], true_if: "leaky > honest"}
  find-fair-score: {free: [split], true_if: "leaky > honest"}
  scaler: {free: [rows], true_if: "select_cost > 4 * abs(scale_cost)"}
