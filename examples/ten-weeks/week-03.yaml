title: "Week 3: Linear regression and gradients"
questions:
  - regression-loss
  - least-squares
  - gradient-derivation
  - gradient-descent
  - ridge-regression
