title: "Week 9: Graphical models"
questions:
  - bn-factorisation
  - d-separation
  - markov-blanket
  - bn-query
  - sampling-inference
