# Solved cases are stored by data seed, which also deals the causes. So the rule sets only `seed`.
seeds: [seed]
headlines:
  - {knobs: {scene: file}, numbers: [reported - fresh]}
  - {knobs: {scene: probe, case: "2"}, numbers: [reported]}
  - {knobs: {scene: accuse, suspect: lopsided}, numbers: [repaired]}
questions:
  ":predict": {true_if: "predicted.startswith('a patient')"}
  fresh-holds: {free: [case, probe]}
  adversary: {free: [case, probe]}
  too-good: {free: [case, suspect]}
