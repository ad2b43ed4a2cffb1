headlines:
  - {knobs: {scene: exact}, numbers: [random - fresh, grouped - fresh]}
  - {knobs: {scene: rows}, numbers: [missed, grouped - fresh]}
  - {knobs: {scene: benchmark}, numbers: [published - clean]}
  - {knobs: {scene: text}, numbers: [random - grouped]}
  - {knobs: {scene: images}, numbers: [random - grouped]}
questions:
  ":predict": {free: [copies, edits], true_if: "0.4 <= fresh <= 1"}
  exact-enough: {free: [copies], true_if: "grouped > fresh and twins > 1"}
  loosest: {free: [copies], true_if: "largest_group > 100 and false_matches > 100"}
  small-share: {free: [contaminated], true_if: "after_exact > clean > 0.55"}
