title: Final exam
on_paper: true
instructions: You have two hours. You may use a calculator, but no notes.
questions:
  - {exercise: bayes-rule, marks: 8}
  - {exercise: information-gain, marks: 10}
  - {exercise: regression-loss, marks: 10}
  - {exercise: svm-margin, marks: 12}
  - {exercise: mlp-forward, marks: 8}
  - {exercise: d-separation, marks: 8}
  - {exercise: markov-chain, marks: 10}
  - {exercise: roc-curve, multiple_choice: true, marks: 2}
  - {exercise: cnn-parameters, multiple_choice: true, marks: 2}
  - {exercise: pca, multiple_choice: true, marks: 2}
  - text: Which of these usually lower a model's variance?
    options: [Bagging, More training data, A larger ridge penalty, Deeper trees, More features]
    answer: [Bagging, More training data, A larger ridge penalty]
    marks: 3
  - text: A model's training error falls while its validation error rises. Say what is happening, and give two remedies.
    marks: 5
    solution: It is overfitting. Stop early, add a penalty, use a simpler model or get more data.
