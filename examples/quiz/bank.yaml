- text: Which set is used to choose hyperparameters?
  options: [The training set, The validation set, The test set]
  answer: The validation set

- text: Which of these are classifiers?
  options: [Logistic regression, Linear regression, Naive Bayes, $k$-means]
  answer: [Logistic regression, Naive Bayes]

- text: Adding a feature can raise the training error of least squares.
  answer: false
  solution: The new weight can be zero, which gives the old fit.

- text: Which penalty tends to set weights to exactly zero?
  options: [$\lVert w \rVert_1$, $\lVert w \rVert_2^2$, Neither]
  answer: $\lVert w \rVert_1$

- text: In {{ k }}-fold cross-validation on {{ k*m }} examples, how many does each model train on?
  draw: {k: [4, 5, 10], m: 20..90 step 10}
  answer: (k - 1)*m
  feedback: {m: That is the size of the fold that is held out.}

- text: Scaling one feature can change what $k$-NN predicts.
  answer: true
