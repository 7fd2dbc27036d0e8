title: "Week 5: Judging a model"
questions:
  - bias-variance
  - exercise: cross-validation
    explain:
      prompt: Why must the test set play no part in choosing a hyperparameter?
      answer: The choice would then fit that set's noise, so its error would understate the error on new data.
      marks: 2
  - roc-curve
  - vc-dimension
  - pac-bound
