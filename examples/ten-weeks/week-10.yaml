title: "Week 10: Sequences and decisions"
questions:
  - markov-chain
  - hmm-filtering
  - viterbi
  - value-iteration
  - q-learning
