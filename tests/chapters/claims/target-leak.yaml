headlines:
  - {knobs: {scene: timeline}, numbers: [drop, repaired_reported - repaired]}
  - {knobs: {scene: aggregate}, numbers: [drop]}
  - {knobs: {scene: source}, numbers: [drop]}
  - {knobs: {scene: skew}, numbers: [drop]}
questions:
  ":predict": {true_if: "0.4 <= in_use < reported"}
  splitter: {true_if: "abs(repaired_reported - repaired) < drop / 3"}
  find-drop: {true_if: "reported > in_use and leaking_columns > 0"}
  find-repaired: {true_if: "leaking_columns == 0"}
  importance: {true_if: "leaking_columns == 0 and abs(drop) < 0.03"}
