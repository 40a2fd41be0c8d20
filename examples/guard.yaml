# Does the guard save a session in which one of two annotators is biased?
#
#   askance simulate --demo digits --config examples/guard.yaml
name: One biased and one honest annotator
seeds: 10
baselines: false
oracles:
  - team: [herding, {name: ideal, error_rate: 0.05}]
  - team: [hot_hand, {name: ideal, error_rate: 0.05}]
session:
  initial: 60
  budget: 300
sweep:
  guard: [false, true]
