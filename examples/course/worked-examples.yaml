# The student network is from Koller and Friedman, Probabilistic Graphical Models.
title: Worked examples from the lectures
same_for_all: true
questions:
  - id: joint
    exercise: bn-joint
    with: {network: student, assignment: {I: i1, D: d0, G: g2, S: s1, L: l0}}
  - id: letter
    exercise: bn-query
    with: {network: student, event: {L: l1}, evidence: {}}
  - id: letter-given-intelligence
    exercise: bn-query
    with: {network: student, event: {L: l1}, evidence: {I: i0}}
  - id: letter-given-both
    exercise: bn-query
    with: {network: student, event: {L: l1}, evidence: {I: i0, D: d0}}
  - id: intelligence-given-grade
    exercise: bn-query
    with: {network: student, event: {I: i1}, evidence: {G: g3}}
  - id: difficulty-given-grade
    exercise: bn-query
    with: {network: student, event: {D: d1}, evidence: {G: g3}}
  - id: intelligence-given-letter
    exercise: bn-query
    with: {network: student, event: {I: i1}, evidence: {L: l0}}
  - id: cards
    exercise: card-probability
    with: {event: four, given: red}
  - id: grades
    exercise: conditional-table
    with:
      table: [[0.07, 0.18], [0.28, 0.09], [0.35, 0.03]]
  - id: map
    exercise: map-query
    with:
      prior: [0.4, 0.6]
      conditional: [[0.1, 0.9], [0.5, 0.5]]
  - id: norms
    exercise: norms
    with: {vector: [3, 4]}
  - id: neighbours
    exercise: knn-classification
    with:
      points: [[182, 87, 11.3], [189, 92, 12.3], [178, 79, 10.6], [183, 90, 12.7]]
      labels: [No, Yes, Yes, No]
      query: [185, 91, 13.0]
      k: 3
      metric: euclidean
  - id: naive-bayes
    exercise: naive-bayes
    with: {model: student, observed: {S: s1, G: g2}, asked: i1}
  - id: valid
    exercise: conv-shape
    with: {input: [3, 4], kernel: [2, 2], padding: valid}
  - id: full
    exercise: conv-shape
    with: {input: [3, 4], kernel: [2, 2], padding: full}
  - id: arange
    exercise: numpy-ranges
    with: {arange: [0, 1, 0.2]}
  - id: traffic
    exercise: d-separation
    with:
      edges: [[L, R], [R, D], [R, T], [B, T], [T, T′]]
      queries:
        - {x: L, y: T′, given: [T]}
        - {x: L, y: B}
        - {x: L, y: B, given: [T]}
        - {x: L, y: B, given: [T′]}
        - {x: R, y: T′, given: [L, B]}
  - id: six-nodes
    exercise: d-separation
    with:
      edges: [[1, 2], [1, 3], [2, 4], [3, 5], [2, 6], [5, 6]]
      queries:
        - {x: 1, y: 6, given: [2, 3]}
        - {x: 2, y: 3, given: [1, 6]}
        - {x: 4, y: [1, 3], given: [2]}
