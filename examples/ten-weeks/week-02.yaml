title: "Week 2: Neighbours and trees"
questions:
  - knn-classification
  - entropy
  - information-gain
  - id3
  - confusion-matrix
