title: "Problem set 3: deep learning"
questions:
  - deep-learning-concepts
  - perceptron
  - linear-separability
  - mlp-forward
  - backpropagation
  - conv-shape
  - convolution
  - max-pooling
  - code-conv-shape
  - code-conv2d
