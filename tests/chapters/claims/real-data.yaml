seeds: [seed]
headlines:
  - {knobs: {scene: penguins}, numbers: [naive - honest, honest - rule], draws: 40}
questions:
  ":predict": {free: [fold, split], true_if: "0.3 <= honest <= 1"}
  high-score: {free: [fold, split], true_if: "min(naive, honest) > 0.95 and rule > 0.9"}
  dummy: {free: [fold, split], true_if: "honest < dummy"}
  simple-rule: {free: [fold, split], true_if: "abs(honest - rule) < 0.01 and honest < dummy"}
