title: "Problem set 4: graphical models"
questions:
  - bn-factorisation
  - local-independencies
  - topological-order
  - bn-joint
  - bn-query
  - active-trails
  - d-separation
  - numerical-independence
  - bayes-ball
  - undirected-separation
  - variable-elimination
  - cpt-learning
  - bayesian-prediction
  - em-step
  - ipf-step
  - code-d-separated
