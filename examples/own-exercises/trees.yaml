title: Impurity
exercises: [my_exercises.py]
questions:
  - entropy
  - gini
  - code-gini
