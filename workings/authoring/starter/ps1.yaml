title: Problem set 1
# `workings list` names every exercise and its options. `workings show NAME` prints a sample.
questions:
  - entropy
  - norms
  - conditional-table
  - exercise: conv-shape
    marks: 4
    with: {stride: [2, 2]}
  - bn-joint
  - d-separation
