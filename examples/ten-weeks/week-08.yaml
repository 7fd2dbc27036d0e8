title: "Week 8: Learning without labels"
questions:
  - k-means
  - hierarchical-clustering
  - gaussian-mixture
  - pca
