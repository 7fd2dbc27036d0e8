title: "Week 1: Vectors, probability and what learning is"
questions:
  - learning-task
  - norms
  - matrix-product
  - bayes-rule
  - conditional-table
