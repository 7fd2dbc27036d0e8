title: "Lab 2: Networks, clusters and sequences"
instructions: Set after week 10. Try each function on its public examples before you hand in.
questions:
  - code-linear-layer
  - code-attention
  - code-k-means
  - code-pca
  - code-viterbi
