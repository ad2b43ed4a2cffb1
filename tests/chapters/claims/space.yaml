headlines:
  - {knobs: {scene: blocks}, numbers: [one_random, one_new_region, block_share]}
  - {knobs: {scene: buffer}, numbers: [block_share]}
  - {knobs: {scene: use}, numbers: [random_over_gaps]}
questions:
  ":predict": {free: [turn, block, reach]}
  any-blocks: {free: [turn, split, block, reach], true_if: "random_mae < block_mae * 1.1 and block_mae < new_region_mae"}
  filling-in: {free: [buffer, block, reach], true_if: "abs(random_mae - gaps_mae) < block_mae - gaps_mae"}
