title: "Problem set 2: simple models"
questions:
  - boolean-tree
  - entropy
  - information-gain
  - id3
  - knn-classification
  - knn-regression
  - k-means
  - stratified-sampling
  - exercise: early-stopping
    explain:
      prompt: Why is the training error a poor guide to when to stop?
      marks: 2
      answer: It goes on falling while the model fits noise, so it says little about unseen data.
  - confusion-matrix
  - regression-loss
  - least-squares
  - gradient
  - gradient-descent
  - naive-bayes
  - sigmoid
  - logistic-regression
  - conditional-likelihood
  - code-entropy
