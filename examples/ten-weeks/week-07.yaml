title: "Week 7: Neural networks"
questions:
  - mlp-forward
  - backpropagation
  - convolution
  - cnn-parameters
  - attention
