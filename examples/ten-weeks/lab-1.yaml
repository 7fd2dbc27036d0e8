title: "Lab 1: Classifiers from scratch"
instructions: Set after week 5. Try each function on its public examples before you hand in.
questions:
  - code-knn-classification
  - code-information-gain
  - code-softmax
  - code-logistic-classifier
  - code-roc-auc
