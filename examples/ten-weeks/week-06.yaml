title: "Week 6: Margins and ensembles"
questions:
  - perceptron
  - svm-margin
  - kernel-trick
  - adaboost
  - bagging
