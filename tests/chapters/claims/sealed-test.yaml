# Stored looks are kept by data seed. Another default would show a student who has looked a sealed envelope,
# so the rule sets only `seed`. The last three steps have no `seed`, and stay on data set 0.
seeds: [seed]
headlines:
  - {knobs: {scene: tune}, numbers: [best_validation - winner_fresh, winner_fresh]}
  - {knobs: {scene: leaderboard}, numbers: [vote_public], draws: 1}
  - {knobs: {scene: prompt}, numbers: [own_score - fresh_score], draws: 1}
  - {knobs: {scene: peek}, numbers: [overstated], draws: 1}
questions:
  ":predict": {free: [neighbours, columns], true_if: "0.65 <= winner_fresh <= 0.95"}
  disappointed: {free: [neighbours, columns]}
  benchmarks: {free: [choose_on, tweak, tries, rows]}
  bound: {free: [public_rows], true_if: "vote_public > formula"}
