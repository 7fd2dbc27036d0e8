title: "Week 4: Estimation and probabilistic classifiers"
questions:
  - maximum-likelihood
  - beta-posterior
  - naive-bayes
  - logistic-regression
  - softmax
