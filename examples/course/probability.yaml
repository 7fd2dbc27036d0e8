title: "Problem set 1: probability and linear algebra"
questions:
  - learning-task
  - learning-concepts
  - card-probability
  - conditional-table
  - chain-rule
  - bayes-rule
  - max-argmax
  - map-query
  - norms
  - matrix-product
  - numpy-ranges
  - numpy-shapes
  - code-lp-norm
